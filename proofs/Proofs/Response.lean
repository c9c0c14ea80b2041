import Proofs.Game
/-! A defender who can always restore an invariant wins the response game, and so the crossing game. -/
namespace Crossing
open List Side
variable {V : Type} {G : Board V} {p q a : Nat} {w : Side}

/-- Those edges of `K` that are free can be claimed. -/
theorem split_off [DecidableEq V] (K free : List (V × V)) (hn : free.Nodup) :
    ∃ K' R, K' ++ R ~ free ∧ K'.length ≤ K.length ∧ ∀ e ∈ K, e ∉ R := by
  induction K with
  | nil => exact ⟨[], free, by simp, by simp, by simp⟩
  | cons e K ih =>
    obtain ⟨K', R, h1, h2, h3⟩ := ih
    by_cases he : e ∈ R
    · have hR : R.Nodup := (nodup_append.1 (h1.nodup_iff.2 hn)).2.1
      refine ⟨K' ++ [e], R.erase e, ?_, by simpa, ?_⟩
      · simpa using ((perm_cons_erase he).symm.append_left K').trans h1
      · intro f hf; rw [hR.mem_erase_iff]; grind
    · exact ⟨K', R, h1, by simp; omega, by grind⟩

/-- `lost` lists all that the opponent of `w` has taken. -/
def Tracks (G : Board V) (w : Side) (free made lost : List (V × V)) : Prop :=
  (w = maker → ∀ e ∈ G.edges, e ∈ free ∨ e ∈ made ∨ e ∈ lost) ∧ (w = breaker → ∀ e ∈ made, e ∈ lost)

/-- `K` are the edges that the defender takes. Spare moves keep the invariant, as it holds for any smaller `rest`. -/
theorem defends_of_invariant [DecidableEq V] {R : Nat → Nat} {k : Nat} (hn : G.edges.Nodup)
    (Inv : List (V × V) → List (V × V) → Prop)
    (start : ∃ K : List (V × V), K.length ≤ k ∧ ∀ rest, (∀ e ∈ rest, e ∈ G.edges ∧ e ∉ K) → Inv rest [])
    (answer : ∀ free lost taken, Inv free lost → (∀ e ∈ taken, e ∈ free) → 1 ≤ taken.length → taken.length ≤ a →
      ∃ K : List (V × V), K.length ≤ R taken.length ∧
        ∀ rest, (∀ e ∈ rest, e ∈ free ∧ e ∉ K) → Inv rest (taken ++ lost))
    (finish : ∀ made lost, Inv [] lost → Tracks G w [] made lost → (G.Joins made ↔ w = maker)) :
    Defends G w a R k G.edges [] := by
  suffices ∀ n k free made lost, free.length < n → free.Nodup → Tracks G w free made lost →
      (∃ K : List (V × V), K.length ≤ k ∧ ∀ rest, (∀ e ∈ rest, e ∈ free ∧ e ∉ K) → Inv rest lost) →
      Defends G w a R k free made from this _ k _ [] [] (Nat.lt_succ_self _) hn (by simp +contextual [Tracks]) start
  intro n
  induction n with
  | zero => intros; omega
  | succ n ih =>
    intro k free made lost hl hn ht ⟨K, k1, k2⟩
    obtain ⟨K', _, h1, h2, h3⟩ := split_off K free hn
    obtain ⟨more, rest, rfl, t⟩ := Turn.fill (k := k) h1 (by omega)
    have m := t.mem
    have inv := k2 rest (by grind)
    have ht : Tracks G w rest (w.claim (K' ++ more) made) lost := by
      cases w <;> simp only [Tracks, Side.claim] at ht ⊢ <;> grind
    refine .round t (fun e => by subst e; exact finish _ _ inv ht) fun attack left split one most => ?_
    have hn := (nodup_append.1 (split.nodup_iff.2 (nodup_append.1 (t.1.nodup_iff.2 hn)).2.1)).2.1
    have m := members split
    obtain ⟨K, k1, k2⟩ := answer rest lost attack inv (fun e h => (m e).2 (mem_append_left _ h)) one most
    refine ih _ left _ (attack ++ lost) ?_ hn ?_ ⟨K, k1, fun r hr => k2 r fun e h =>
      ⟨(m e).2 (mem_append_right _ (hr e h).1), (hr e h).2⟩⟩
    · have := t.1.length_eq; have := split.length_eq; simp only [length_append] at *; omega
    · revert ht m; generalize w.claim (K' ++ more) made = made; clear k2 h3
      cases w <;> simp only [Tracks, Side.other, Side.claim] <;> grind

/-- The crossing game is a response game in which both sides always take whole turns. -/
theorem Defends.wins {k free made} (one : 1 ≤ w.other.bias p q)
    (h : Defends G w (w.other.bias p q) (fun _ => w.bias p q) k free made) :
    ∃ taken rest, Turn k free taken rest ∧ WinsFrom G p q w w.other rest (w.claim taken made) := by
  induction h with | @round _ _ _ taken rest t over _ ih
  refine ⟨taken, rest, t, ?_⟩
  by_cases e : rest = []
  · subst e; exact .over (over rfl)
  refine .everyTurn e fun attack left u => ?_
  have := u.2; have := length_pos_iff.2 e
  obtain ⟨_, _, t, h⟩ := ih attack left u.1 (by omega) (by omega)
  exact .own t h

/-- After an opening of so many edges, `w` wins with `reply` edges for each of the opponent's `a` or fewer. -/
def Holds (G : Board V) (w : Side) (a reply opening : Nat) : Prop :=
  ∀ (R : Nat → Nat) k, opening ≤ k → (∀ j, 1 ≤ j → j ≤ a → reply * j ≤ R j) → Defends G w a R k G.edges []

theorem Holds.responses {reply} (h : Holds G w a reply 0) : WinsResponses G w a reply :=
  fun R => h R 0 (Nat.le_refl _)

theorem Holds.wins_first {reply opening} (h : Holds G w (w.other.bias p q) reply opening) (one : 1 ≤ w.other.bias p q)
    (bias : reply * w.other.bias p q ≤ w.bias p q) (fits : opening ≤ w.bias p q) : Wins G p q w w :=
  let ⟨_, _, t, h⟩ := (h _ _ fits fun _ _ l => Nat.le_trans (Nat.mul_le_mul_left _ l) bias).wins one
  .own t h

theorem Holds.wins {reply} (h : Holds G w (w.other.bias p q) reply 0) (one : 1 ≤ w.other.bias p q)
    (bias : reply * w.other.bias p q ≤ w.bias p q) (first : Side) : Wins G p q w first := by
  obtain ⟨taken, rest, t, h⟩ := (h.responses _ fun _ _ l => Nat.le_trans (Nat.mul_le_mul_left _ l) bias).wins one
  obtain rfl : taken = [] := by simpa using t.2
  rw [show w.claim [] ([] : List (V × V)) = [] by cases w <;> rfl] at h
  exact (h.extra [] _ _ t.1.symm (by simp) (by simp)).either first

end Crossing
