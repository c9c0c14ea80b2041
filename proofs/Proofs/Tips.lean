import Proofs.Crossings
/-! Maker wins `tri-tips` if she starts.

Each short row leaves a notch at both ends, which Breaker passes for nothing. So the two faces beside a notch start as
one component. On the left that fits bracket 3. On the right Maker opens by walling in the lower face. She needs only
the lowest n = q + 1 rows, which have at most q notches on that side. -/
namespace Crossing
open List Side
variable {M N n : Nat}

/-- Of the two faces beside a notch, the upper one stands for both. -/
def overNotch (M : Nat) (f : Point) : Point :=
  if (f.2 = 1 ∨ f.2 = 2 * M - 1) ∧ f.1 % 2 = 1 then (f.1 + 1, f.2) else f

def tipsOpening (M n : Nat) : List Dart :=
  (range (n / 2)).map fun i : Nat => ((2 * M - 1, 2 * i + 1), (2 * M - 2, 2 * i + 2))

/-- The board lies within `tri:(M+2)xN`, two units to the right. The other edges there are notches, or at a shore. -/
theorem tips_within (hM : 2 ≤ M) (hN : n ≤ N) {x y x' y' : Int} (h : ((x, y), (x', y')) ∈ (tri (M + 2) n).edges) :
    (x ≤ 3 ∧ x' ≤ 3 ∨ 2 * M + 1 ≤ x ∧ 2 * M + 1 ≤ x') ∨ (y' = y ∧ y % 2 = 0 ∧ (x = 2 ∨ x = 2 * M)) ∨
    ((x - 2, y), (x' - 2, y')) ∈ (triTips M N).edges ∧ 2 < x ∧ 2 < x' ∧ x < 2 * M + 2 ∧ x' < 2 * M + 2 := by
  rw [mem_triTips hM]
  obtain ⟨_, ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩⟩ := mem_tri.1 h <;> clear h <;> grind

theorem tips_duality (hM : 2 ≤ M) (hn : 1 ≤ n) (hN : n ≤ N) {made} (σ : Point → Bool)
    (left : ∀ f, f.1 ≤ 0 → σ f = false) (right : ∀ f, (n : Int) ≤ f.1 → σ f = true)
    (notch : ∀ f, σ (overNotch M f) = σ f)
    (same : ∀ e ∈ (triTips M N).edges, e ∈ made ∨ σ (triDual e).1 = σ (triDual e).2) : (triTips M N).Joins made := by
  refine Classical.byContradiction fun no => ?_
  obtain ⟨g, gs, gt, gm⟩ := colouring no
  obtain ⟨g', hg⟩ : ∃ g' : Point → Bool, ∀ v, g' v =
    if v.1 ≤ 2 then true else if 2 * M + 2 ≤ v.1 then false else g (v.1 - 2, v.2) := ⟨_, fun _ => rfl⟩
  have shores : ∀ x y : Int, 1 ≤ y ∧ y ≤ n ∧ (x + y) % 2 = 0 →
      (x ≤ 3 → g' (x, y) = true) ∧ (2 * M + 1 ≤ x → g' (x, y) = false) := fun x y _ => by
    have gs := mt (gs (x - 2, y)); have gt := mt (gt (x - 2, y))
    rw [triTips_sources hM] at gs; rw [triTips_targets hM] at gt
    rw [hg]; clear hg same notch left right gm; grind
  refine tri_duality (M := M + 2) (by omega) hn g' (fun f => σ (f.1, f.2 - 2))
    (fun (x, y) m => by have := (tri_sources (by omega)).1 m; exact (shores x y (by omega)).1 (by omega))
    (fun (x, y) m => by have := (tri_targets (by omega)).1 m; exact (shores x y (by omega)).2 (by omega))
    (fun f h => left _ h) (fun f h => right _ h) fun ((x, y), (x', y')) m => ?_
  rcases tips_within hM hN m with ashore | ⟨rfl, _⟩ | ⟨m, _⟩
  · have := mem_tri.1 m; have := shores x y; have := shores x' y'
    clear shores hg same notch left right gm gs gt; grind
  · have := notch (y' - 1, x + 1 - 2)
    rw [overNotch, if_pos (by simp only; omega)] at this
    exact .inr (by simpa [triDual] using this.symm)
  · refine (same _ m).imp (fun m => ?_) ?_
    · simp only [hg]; rw [if_neg (by omega), if_neg (by omega), if_neg (by omega), if_neg (by omega)]; exact gm _ m
    · clear shores hg same notch left right gm gs gt; simp only [triDual]; grind

/-- After the opening, no open dart leaves the lower face of a notch on the right, and only one that on the left. -/
theorem tips_darts (hM : 2 ≤ M) {s x s' x' : Int}
    (h : Darts triDual (fun e => e ∈ (triTips M N).edges ∧ e ∉ tipsOpening M n) ((s, x), (s', x'))) :
    (x = 1 → s' = s ∧ x' = 2) ∧ ¬(x = 2 * M - 1 ∧ s % 2 = 1 ∧ s < n) := by
  obtain ⟨⟨⟨u, v⟩, u', v'⟩, ⟨m, left⟩, h⟩ := h
  have left : ¬(u = 2 * M - 1 ∧ u' = u - 1 ∧ v' = v + 1 ∧ v % 2 = 1 ∧ 1 ≤ v ∧ v < n) := fun _ =>
    left (mem_map.2 ⟨(v / 2).toNat, mem_range.2 (by omega), by simp only [Prod.mk.injEq]; omega⟩)
  have := (mem_triTips hM).1 m
  simp only [triDual] at h; (repeat' split at h) <;> simp only [Prod.mk.injEq] at h <;> grind

theorem tips_laid (hM : 2 ≤ M) : ∀ e ∈ (triTips M N).edges,
    HoneycombDart (triDual e) ∧ triPrimal (triDual e) = e ∧ triPrimal (rev (triDual e)) = e :=
  fun ((_, _), (_, _)) h => let ⟨_, step⟩ := (mem_triTips hM).1 h; triDual_laid (by omega) step

theorem tips_secure (hM : 2 ≤ M) (hn : 1 ≤ n) : (honeycomb_closes.family 0 n).Secure
    (Darts triDual fun e => e ∈ (triTips M N).edges ∧ e ∉ tipsOpening M n) (lone 0 n ∘ overNotch M) where
  shores s f := by cases s <;> simp only [Table.Closes.family, level, Function.comp, lone, overNotch] <;> grind
  rooted := fun shore (s, x) (s', x') dart h _ => by
    have := tips_darts hM dart
    simp only [Function.comp, lone, overNotch] at h
    cases shore <;> simp [Table.Closes.family, Table.Gate, level, honeycombTable, sub] <;> grind
  floating := fun (t, y) => by
    by_cases notch : y = 1 ∧ t % 2 = 0
    · refine ⟨_, ⟨honeycombTable.brackets[4], getElem_mem _, (t, 0), fun _ => by simp only; omega, rfl⟩,
        fun (s, x) (s', x') dart h _ => ?_⟩
      have := (tips_darts hM dart).1
      have : x = 1 ∧ (s = t ∨ s = t - 1) := by simp only [Function.comp, lone, overNotch] at h; grind
      simp only [honeycombTable, getElem_cons_succ, getElem_cons_zero]; find_dart
    · obtain ⟨B, hB, star⟩ := honeycombDefence.star (t, y)
      refine ⟨B, hB, fun (s, x) (s', x') dart h _ => ?_⟩
      have := (tips_darts hM dart).2
      obtain ⟨rfl, rfl⟩ : s = t ∧ x = y := by simp only [Function.comp, lone, overNotch] at h; grind
      exact star _ (honeycombDefence.darts_of_lay (fun e m => (tips_laid hM e m.1).1) _ dart)

theorem makerWinsTriTips : MakerWinsTriTips := by
  intro M N p q hM hq hp hN
  refine Holds.wins_first (reply := 1) (opening := (tipsOpening M (q + 1)).length) ?_ hq (show 1 * q ≤ p by omega)
    (by simp only [tipsOpening, length_map, length_range, Side.bias]; omega)
  refine brackets_hold (T := honeycomb_closes.family 0 (q + 1 : Nat)) (nodup_triTips M N) triDual triPrimal
    (fun e m => (tips_laid hM e m).2)
    (honeycombDefence.far (a := q) (honeycombDefence.darts_of_lay fun e m => (tips_laid hM e m).1)
      (by simp only [honeycombDefence]; omega)) _ _ (tips_secure hM (by omega))
    fun made lost σ shores joined same tracks => iff_of_true ?_ rfl
  exact tips_duality hM (by omega) hN σ (fun f h => shores false f (show f.1 - 0 ≤ 0 by omega))
    (fun f h => shores true f (show _ - f.1 ≤ 0 by omega))
    (fun f => joined _ _ (congrArg (lone _ _) (by simp only [overNotch]; grind)))
    fun e m => ((tracks.1 rfl e m).resolve_left nofun).imp_right (same e)

end Crossing
