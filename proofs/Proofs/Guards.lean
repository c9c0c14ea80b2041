import Proofs.Game
/-! Breaker's strategies against one move a turn, as bans: each of Maker's edges bans at most q more, and he deletes
those. Such strategies on disjoint groups of edges combine. -/
namespace Crossing
open List Side
variable {α : Type} {q : Nat} {E : List α} {Safe Safe' : List α → Prop}

/-- `L` is a part of the multiset `E`. -/
def Within (L E : List α) : Prop := ∀ P : α → Bool, L.countP P ≤ E.countP P

theorem Within.mem {L : List α} {x} (h : Within L E) (m : x ∈ L) : x ∈ E := by
  classical
  simpa using Nat.lt_of_lt_of_le (countP_pos_iff.2 ⟨x, m, by simp⟩) (h (· = x))

theorem Within.filter {L : List α} {P : α → Bool} (h : Within L E) (all : ∀ x ∈ L, P x) : Within L (E.filter P) :=
  fun Q => by rw [countP_filter, ← filter_eq_self.2 all, countP_filter]; exact h _

/-- Maker's edges, the latest first, if she never took one that the earlier ones had banned. -/
def Legal (ban : List α → α → Prop) : List α → Prop
  | [] => True
  | e :: made => Legal ban made ∧ ¬ban made e

/-- Breaker, moving second on the edges `E`, can keep Maker to a safe set. -/
def Guards (q : Nat) (E : List α) (Safe : List α → Prop) : Prop := ∃ ban : List α → α → Prop, (∀ x, ¬ban [] x) ∧
  (∀ made e L, Within (e :: L) E → (∀ x ∈ L, ban (e :: made) x ∧ ¬ban made x) → L.length ≤ q) ∧
  ∀ made, Legal ban made → (∀ e ∈ made, e ∈ E) → Safe made

theorem Guards.concede (h : ∀ made, (∀ e ∈ made, e ∈ E) → Safe made) : Guards q E Safe :=
  ⟨fun _ _ => False, nofun, fun | _, _, [], _, _ => Nat.zero_le _ | _, _, x :: _, _, h => (h x mem_cons_self).1.elim,
    fun made _ => h made⟩

theorem Guards.sum {Both : List α → Prop} (P : α → Bool) (inner : Guards q (E.filter P) Safe)
    (outer : Guards q (E.filter (!P ·)) Safe')
    (both : ∀ made, (∀ e ∈ made, e ∈ E) → Safe (made.filter P) → Safe' (made.filter (!P ·)) → Both made) :
    Guards q E Both := by
  obtain ⟨ban, start, few, safe⟩ := inner
  obtain ⟨ban', start', few', safe'⟩ := outer
  refine ⟨fun made x => if P x then ban (made.filter P) x else ban' (made.filter (!P ·)) x, by simp [start, start'],
    fun made e L within new => ?_, fun made legal mem => ?_⟩
  · cases h : P e
    · have all : ∀ x ∈ L, P x = false := fun x m => by have := new x m; cases k : P x <;> simp_all
      exact few' (made.filter (!P ·)) e L (within.filter (by simpa [h] using all))
        fun x m => by simpa [h, all x m] using new x m
    · have all : ∀ x ∈ L, P x := fun x m => by have := new x m; cases k : P x <;> simp_all
      exact few (made.filter P) e L (within.filter (by simpa [h] using all))
        fun x m => by simpa [h, all x m] using new x m
  · have parts : Legal ban (made.filter P) ∧ Legal ban' (made.filter (!P ·)) := by
      clear mem
      induction made with
      | nil => exact ⟨trivial, trivial⟩
      | cons e made ih => have := ih legal.1; have := legal.2; cases h : P e <;> simp_all [Legal]
    exact both made mem (safe _ parts.1 (by grind)) (safe' _ parts.2 (by grind))

theorem Guards.wins {V : Type} {G : Board V} {free made} (h : Guards q free fun more => ¬G.Joins (more ++ made))
    (first : Side) : WinsFrom G 1 q breaker first free made := by
  classical
  obtain ⟨ban, start, few, safe⟩ := h
  refine respond breaker first rfl (fun left all => ∃ more, all = more ++ made ∧ Legal ban more ∧
    (∀ e ∈ more, e ∈ free) ∧ Within left free ∧ ∀ x ∈ left, ¬ban more x) ?_ ?_
    ⟨[], rfl, trivial, nofun, fun _ => Nat.le_refl _, fun x _ => start x⟩
  · rintro _ ⟨more, rfl, legal, mem, -⟩
    exact iff_of_false (safe more legal mem) nofun
  · rintro left _ e rest ⟨more, rfl, legal, mem, within, allowed⟩ t
    have part : ∀ {L}, L <+ e :: rest → Within L free :=
      fun s P => Nat.le_trans s.countP_le (t.countP_eq P ▸ within P)
    have m := members t
    exact ⟨rest.filter (ban (e :: more) ·), _, filter_append_perm _ _,
      few more e _ (part (filter_sublist.cons_cons e)) (by grind), e :: more, rfl, ⟨legal, by grind⟩,
      forall_mem_cons.2 ⟨within.mem (by grind), mem⟩, part (filter_sublist.cons e), by grind⟩

end Crossing
