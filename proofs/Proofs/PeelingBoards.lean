import Proofs.Peeling
import Proofs.Exchange
/-! The triangular boards peel at q = 3. Breaker concedes all but the first three inland columns. From the bottom up,
their rows are by turns a pair and a vertex with four edges left. -/
namespace Crossing
open List Side
variable {q N : Nat} {lo y : Int} {E : List (Point × Point)}

/-- Merges all that lies to the left of the three columns after `lo`, and all that lies to their right. -/
def threeColumns (lo : Int) (v : Point) : Point :=
  if v.1 ≤ lo then (lo, 0) else if lo + 4 ≤ v.1 then (lo + 4, 0) else v

/-- Edges of the triangular lattice up to row `N`, of which none meets the three columns below row `y`. -/
def Unpeeled (lo y : Int) (N : Nat) (E : List (Point × Point)) : Prop := E.Nodup ∧ ∀ u v u' v', ((u, v), (u', v')) ∈ E →
  ((u + v) % 2 = 0 ∧ v' ≤ N ∧ (lo < u → u < lo + 4 → y ≤ v) ∧ (lo < u' → u' < lo + 4 → y ≤ v')) ∧
  (u' = u + 2 ∧ v' = v ∨ u' = u - 1 ∧ v' = v + 1 ∨ u' = u + 1 ∧ v' = v + 1)

theorem threeColumns_eq {u v x y : Int} : threeColumns lo (u, v) = (x, y) ↔
    u ≤ lo ∧ x = lo ∧ y = 0 ∨ lo + 4 ≤ u ∧ x = lo + 4 ∧ y = 0 ∨ lo < u ∧ u < lo + 4 ∧ u = x ∧ v = y := by
  grind [threeColumns]

theorem inland_eq {u v x y : Int} (h : lo < x ∧ x < lo + 4) : threeColumns lo (u, v) = (x, y) ↔ u = x ∧ v = y := by
  rw [threeColumns_eq]; omega

theorem left_eq {u v : Int} : threeColumns lo (u, v) = (lo, 0) ↔ u ≤ lo := by rw [threeColumns_eq]; omega

theorem right_eq {u v : Int} : threeColumns lo (u, v) = (lo + 4, 0) ↔ lo + 4 ≤ u := by rw [threeColumns_eq]; omega

theorem Unpeeled.count_le (h : Unpeeled lo y N E) {P} {n} (L : List (Point × Point)) (short : L.length ≤ n)
    (listed : ∀ u v u' v', ((u, v), (u', v')) ∈ E → P ((u, v), (u', v')) = true → ((u, v), (u', v')) ∈ L) :
    E.countP P ≤ n := by
  rw [countP_eq_length_filter]
  exact Nat.le_trans (length_le_of_nodup (h.1.filter _)
    fun ((_, _), (_, _)) m => listed _ _ _ _ (mem_filter.1 m).1 (mem_filter.1 m).2) short

/-- Proves a fact about each unpeeled edge, from its coordinates. -/
macro "each_edge" h:ident : tactic => `(tactic| (
  intro u v u' v' m
  obtain ⟨_, step⟩ := ($h).2 u v u' v' m
  simp only [leaves, between, left_eq, right_eq, inland_eq (show lo < lo + 1 ∧ _ by omega),
    inland_eq (show lo < lo + 2 ∧ _ by omega), inland_eq (show lo < lo + 3 ∧ _ by omega)]
  clear m $h
  rcases step with ⟨i, j⟩ | ⟨i, j⟩ | ⟨i, j⟩ <;> subst u' v' <;> grind))

/-- An edge of a pair is in a bundle or in the triangle. -/
theorem pair_edges (h : Unpeeled lo y N E) (odd : ¬(lo + y) % 2 = 0) :
    let φ := threeColumns lo; let a := (lo + 1, y); let b := (lo + 3, y); let c := (lo + 2, y + 1)
    ∀ e ∈ E, leaves φ a e || leaves φ b e → between φ a (lo, 0) e || between φ b (lo + 4, 0) e ||
      between φ a b e || between φ a c e || between φ b c e := by
  dsimp only
  intro ((u, v), (u', v')) m meets
  obtain ⟨_, step⟩ := h.2 u v u' v' m
  simp only [leaves, between, left_eq, right_eq, inland_eq (show lo < lo + 1 ∧ _ by omega),
    inland_eq (show lo < lo + 2 ∧ _ by omega), inland_eq (show lo < lo + 3 ∧ _ by omega), Bool.or_eq_true,
    decide_eq_true_eq] at meets ⊢
  have ends : (u = lo + 1 ∨ u = lo + 3) ∧ v = y ∨ (u' = lo + 1 ∨ u' = lo + 3) ∧ v' = y := by clear step; grind
  clear meets m h
  rcases ends with ⟨rfl | rfl, rfl⟩ | ⟨rfl | rfl, rfl⟩ <;> rcases step with step | step | step <;> grind

theorem peel_row (hq : 3 ≤ q) (h : Unpeeled lo y N E)
    (above : ∀ E, Unpeeled lo (y + 1) N E → Peels (threeColumns lo) q (lo, 0) (lo + 4, 0) E) :
    Peels (threeColumns lo) q (lo, 0) (lo + 4, 0) E := by
  by_cases even : (lo + y) % 2 = 0
  · refine .vertex (lo + 2, y) (by simp <;> omega) (h.count_le [((lo, y), (lo + 2, y)), ((lo + 2, y), (lo + 4, y)),
      ((lo + 2, y), (lo + 1, y + 1)), ((lo + 2, y), (lo + 3, y + 1))] (by simp; omega) (by clear above; each_edge h))
      (above _ ⟨h.1.filter _, ?_⟩)
    clear above; simp only [mem_filter, and_imp]; each_edge h
  · refine .pair (lo + 1, y) (lo + 3, y) (lo + 2, y + 1) (lo, 0) (lo + 4, 0) hq (by simp <;> omega) (by simp <;> omega)
      (by simp <;> omega) (pair_edges h even)
      (h.count_le [((lo - 1, y), (lo + 1, y)), ((lo, y - 1), (lo + 1, y)), ((lo + 1, y), (lo, y + 1))] hq ?_)
      (h.count_le [((lo + 3, y), (lo + 5, y)), ((lo + 4, y - 1), (lo + 3, y)), ((lo + 3, y), (lo + 4, y + 1))] hq ?_)
      (h.count_le [((lo + 1, y), (lo + 3, y))] (Nat.le_refl _) ?_)
      (h.count_le [((lo + 1, y), (lo + 2, y + 1))] (Nat.le_refl _) ?_)
      (h.count_le [((lo + 3, y), (lo + 2, y + 1))] (Nat.le_refl _) ?_) (above _ ⟨h.1.filter _, ?_⟩)
    all_goals clear above; (try simp only [mem_filter, and_imp]); each_edge h

theorem peel_rows (hq : 3 ≤ q) (n : Nat) : ∀ y E, N < y + n → Unpeeled lo y N E →
    Peels (threeColumns lo) q (lo, 0) (lo + 4, 0) E := by
  induction n with
  | succ n ih => exact fun y E top h => peel_row hq h fun E => ih (y + 1) E (by omega)
  | zero =>
    refine fun y E top h => .apart fun l => ?_
    have := l.colour id (forall_mem_map.2 fun ((u, v), (u', v')) m => by
      have := h.2 u v u' v' m; simp only [id, threeColumns]; grind)
    grind

theorem peels_triangular {G : Board Point} (hq : 3 ≤ q) (h : Unpeeled lo 1 N G.edges)
    (sources : ∀ v ∈ G.sources, v.1 ≤ lo)
    (targets : ∀ v ∈ G.targets, lo + 4 ≤ v.1) (first : Side) : Wins G 1 q breaker first :=
  peelingSound _ _ G (threeColumns lo) q _ _ first _ _ (fun v m => left_eq.2 (sources v m))
    (fun v m => right_eq.2 (targets v m)) nofun (peel_rows hq N 1 _ (by omega) h)

theorem breakerPeelsTri : BreakerPeelsTri := fun M N _ first _ hq =>
  peels_triangular (lo := 2) (N := N) hq ⟨nodup_tri M N, fun _ _ _ _ m => by have := mem_tri.1 m; grind⟩
    (fun _ => source_le) (fun _ m => by have := le_target m; omega) first

theorem breakerPeelsTriTips : BreakerPeelsTriTips := fun M N _ first _ hq =>
  peels_triangular (lo := 1) (N := N) hq
    ⟨nodup_triTips M N, fun _ _ _ _ m => by have := (mem_triTips (by omega)).1 m; grind⟩
    (fun _ => source_le) (fun _ m => by have := le_target m; omega) first

theorem makerPeelsHoneycomb : MakerPeelsHoneycomb := fun M N p first hM hN hp =>
  first.other_other ▸ honeycombIsDual M N 1 p breaker first.other (by omega) hN (breakerPeelsTri M N p _ hM hp)

end Crossing
