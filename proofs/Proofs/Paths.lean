import Statements
import Proofs.Lists
/-! Paths, the colourings that rule them out, and their exchange property. -/
namespace Crossing
open List
variable {V : Type} {G : Board V} {S T : List (V × V)} {u v : V}

theorem Linked.trans {u v w} (h : Linked S u v) (k : Linked S v w) : Linked S u w := by
  induction k with
  | refl => exact h
  | step _ e ih => exact ih.step e

theorem Linked.edge {u v} (h : (u, v) ∈ S) : Linked S u v := .step .refl (.inl h)

theorem Linked.symm {u v} (h : Linked S u v) : Linked S v u := by
  induction h with
  | refl => exact .refl
  | step _ e ih => exact (Linked.step .refl e.symm).trans ih

theorem Linked.lift {u v} (h : Linked S u v) (k : ∀ e ∈ S, Linked T e.1 e.2) : Linked T u v := by
  induction h with
  | refl => exact .refl
  | step _ e ih => exact e.elim (fun e => ih.trans (k _ e)) (fun e => ih.trans (k _ e).symm)

theorem Linked.mono {u v} (h : Linked S u v) (k : ∀ e ∈ S, e ∈ T) : Linked T u v :=
  h.lift fun e he => .edge (k e he)

theorem Board.Joins.mono (h : G.Joins S) (k : ∀ e ∈ S, e ∈ T) : G.Joins T :=
  let ⟨s, hs, t, ht, l⟩ := h; ⟨s, hs, t, ht, l.mono k⟩

/-- A colouring that is constant on each edge is constant on each path. -/
theorem Linked.colour {α} {u v} (h : Linked S u v) (c : V → α) (k : ∀ e ∈ S, c e.1 = c e.2) : c u = c v := by
  induction h with
  | refl => rfl
  | step _ e ih => exact e.elim (fun e => ih.trans (k _ e)) (fun e => ih.trans (k _ e).symm)

/-- If no path leads from a set of vertices to another, such a colouring tells them apart. -/
theorem colouring {V} {G : Board V} {S} (h : ¬G.Joins S) : ∃ g : V → Bool,
    (∀ v ∈ G.sources, g v = true) ∧ (∀ v ∈ G.targets, g v = false) ∧ ∀ e ∈ S, g e.1 = g e.2 := by
  classical
  refine ⟨fun v => decide (∃ s ∈ G.sources, Linked S s v), fun v k => decide_eq_true ⟨v, k, .refl⟩,
    fun v k => decide_eq_false fun ⟨s, a, b⟩ => h ⟨s, a, v, k, b⟩, fun e k => decide_eq_decide.2 ?_⟩
  exact ⟨fun ⟨s, a, b⟩ => ⟨s, a, b.step (.inl k)⟩, fun ⟨s, a, b⟩ => ⟨s, a, b.step (.inr k)⟩⟩

theorem colouring_of_not_linked (h : ¬Linked S u v) :
    ∃ g : V → Bool, g u = true ∧ g v = false ∧ ∀ e ∈ S, g e.1 = g e.2 := by
  simpa using colouring (G := ⟨[], [u], [v]⟩) (S := S) (by simpa [Board.Joins] using h)

theorem not_joins_of_colouring (g : V → Bool) {b : Bool} (gs : ∀ v ∈ G.sources, g v = b)
    (gt : ∀ v ∈ G.targets, g v = !b) (h : ∀ e ∈ S, g e.1 = g e.2) : ¬G.Joins S := fun ⟨s, hs, t, ht, l⟩ => by
  simpa [gs s hs, gt t ht] using l.colour g h

/-- A path needs a new edge at most once. -/
theorem linked_cons {e : V × V} : Linked (e :: S) u v ↔
    Linked S u v ∨ Linked S u e.1 ∧ Linked S e.2 v ∨ Linked S u e.2 ∧ Linked S e.1 v := by
  constructor
  · intro h
    induction h with
    | refl => exact .inl .refl
    | @step v w _ k ih =>
      have : ((v, w) ∈ S ∨ (w, v) ∈ S) ∨ (v, w) = e ∨ (w, v) = e := by grind
      rcases this with k | rfl | rfl
      · exact ih.imp (·.step k) (.imp (.imp_right (·.step k)) (.imp_right (·.step k)))
      · rcases ih with h | h | h; exact .inr (.inl ⟨h, .refl⟩); exact .inr (.inl ⟨h.1, .refl⟩); exact .inl h.1
      · rcases ih with h | h | h; exact .inr (.inr ⟨h, .refl⟩); exact .inl h.1; exact .inr (.inr ⟨h.1, .refl⟩)
  · have m : ∀ {a b}, Linked S a b → Linked (e :: S) a b := (·.mono fun _ => mem_cons_of_mem _)
    have l : Linked (e :: S) e.1 e.2 := .edge mem_cons_self
    rintro (h | ⟨a, b⟩ | ⟨a, b⟩)
    exact m h; exact (m a).trans (l.trans (m b)); exact (m a).trans (l.symm.trans (m b))

/-- The exchange property: if `e` is what links the ends of `f`, then `f` links the ends of `e`. -/
theorem Linked.exchange {e f : V × V} (h : Linked (e :: S) f.1 f.2) (n : ¬Linked S f.1 f.2) :
    Linked (f :: S) e.1 e.2 := by
  rcases (linked_cons.1 h).resolve_left n with ⟨a, b⟩ | ⟨a, b⟩
  exact linked_cons.2 (.inr (.inl ⟨a.symm, b.symm⟩)); exact linked_cons.2 (.inr (.inr ⟨b, a⟩))

theorem Linked.absorb {e : V × V} (h : Linked (e :: S) u v) (k : Linked S e.1 e.2) : Linked S u v :=
  h.lift (forall_mem_cons.2 ⟨k, fun _ m => .edge m⟩)

theorem mem_glue : (u, v) ∈ G.glue ↔ u ∈ G.sources ∧ v ∈ G.sources ∨ u ∈ G.targets ∧ v ∈ G.targets := by
  simp [Board.glue]

/-- Merging each set of terminals does not help to join them. -/
theorem unglue (h : G.Joins (S ++ G.glue)) : G.Joins S := Classical.byContradiction fun no => by
  obtain ⟨g, gs, gt, gm⟩ := colouring no
  obtain ⟨s, hs, t, ht, l⟩ := h
  have := l.colour g fun (a, b) m => (mem_append.1 m).elim (gm _) fun m => by have := mem_glue.1 m; grind
  grind

end Crossing
