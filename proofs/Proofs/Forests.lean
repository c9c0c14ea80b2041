import Proofs.Game
/-! Breaker's forest criterion. When Maker contracts an edge of one forest, one deletion keeps each other forest safe.
Lehman's two forests are the case q = 1. -/
namespace Crossing
open List Side
variable {V : Type} {G : Board V} {q : Nat} {C F : List (V × V)}

/-- `F` is a forest once the edges `C` are contracted. -/
def Indep (C F : List (V × V)) : Prop := ∀ e others, e :: others ~ F → ¬Linked (others ++ C) e.1 e.2

theorem Indep.sub {K F'} (h : Indep C F) (k : K ++ F' ~ F) : Indep C F' :=
  fun e o r l => h e (K ++ o) (by count [k, r]) (l.mono (by grind))

theorem Indep.add {e : V × V} (h : Indep C F) (n : ¬Linked (F ++ C) e.1 e.2) : Indep (e :: C) F := fun f o r l =>
  n (((l.mono (T := e :: (o ++ C)) (by grind)).exchange (h f o r)).mono (by have := members r; grind))

/-- A path in a forest has an edge that it cannot do without. -/
theorem Indep.cut {e : V × V} (h : Indep C F) (n : ¬Linked C e.1 e.2) (l : Linked (F ++ C) e.1 e.2) :
    ∃ f F', f :: F' ~ F ∧ ¬Linked (F' ++ C) e.1 e.2 := by
  obtain ⟨A, f, B, rfl, l, n⟩ : ∃ A f B, F = A ++ f :: B ∧ Linked (f :: (B ++ C)) e.1 e.2 ∧
      ¬Linked (B ++ C) e.1 e.2 := by
    clear h
    induction F with
    | nil => exact (n l).elim
    | cons f F ih =>
      by_cases k : Linked (F ++ C) e.1 e.2
      · obtain ⟨A, g, B, rfl, r⟩ := ih k; exact ⟨f :: A, g, B, rfl, r⟩
      · exact ⟨[], f, F, rfl, l, k⟩
  exact ⟨f, A ++ B, perm_middle.symm, fun k => h f _ perm_middle.symm (.absorb ((l.exchange n).mono (by grind)) k)⟩

/-- When Maker contracts an edge, one deletion keeps a forest safe. `C` holds the glue. -/
theorem repair {e : V × V} (glue : ∀ f ∈ G.glue, f ∈ C) (no : ¬G.Joins (e :: C)) (j : ¬G.Joins (F ++ C))
    (h : Indep C F) : ∃ K F', K ++ F' ~ F ∧ K.length ≤ 1 ∧ ¬G.Joins (F' ++ e :: C) ∧ Indep (e :: C) F' := by
  by_cases l : Linked (F ++ C) e.1 e.2
  · have j' : ∀ F', (∀ x ∈ F', x ∈ F) → ¬G.Joins (F' ++ e :: C) :=
      fun F' m ⟨s, a, t, b, k⟩ => j ⟨s, a, t, b, .absorb (k.mono (by grind)) l⟩
    by_cases n : Linked C e.1 e.2
    · exact ⟨[], F, .refl _, by simp, j' F fun _ m => m, fun f o r k =>
        h f o r (.absorb (e := e) (k.mono (by grind)) (n.mono (by grind)))⟩
    · obtain ⟨f, F', r, n⟩ := h.cut n l
      exact ⟨[f], F', r, by simp, j' F' (by have := members r; grind), (h.sub (K := [f]) r).add n⟩
  by_cases k : G.Joins (F ++ e :: C)
  · obtain ⟨s, hs, t, ht, k⟩ := k
    obtain ⟨f, F', r, n⟩ := (h.add l).cut (e := (s, t)) (fun x => no ⟨s, hs, t, ht, x⟩) k
    refine ⟨[f], F', r, by simp, fun ⟨a, ha, b, hb, x⟩ => n ?_, (h.add l).sub (K := [f]) r⟩
    have g : ∀ {u v}, (u, v) ∈ G.glue → Linked (F' ++ e :: C) u v := fun m => .edge (by simp [glue _ m])
    exact (g (mem_glue.2 (.inl ⟨hs, ha⟩))).trans (x.trans (g (mem_glue.2 (.inr ⟨hb, ht⟩))))
  · exact ⟨[], F, .refl _, by simp, k, h.add l⟩

/-- The invariant is that of the claim, with the edges that Breaker has deleted left out of the forests. -/
theorem forests_win (first : Side) {free made U} (Fs : List (List (V × V))) (len : Fs.length ≤ q + 1)
    (ne : 0 < Fs.length) (k : Fs.flatten ++ U ~ free) (safe : ∀ F ∈ Fs, G.SafeForest (U ++ made) F) :
    WinsFrom G 1 q breaker first free made := by
  let Safe := fun C F : List (V × V) => ¬G.Joins (F ++ C) ∧ Indep C F
  have anti : ∀ {C D F}, Safe C F → (∀ x ∈ D, x ∈ C) → Safe D F := fun h m =>
    ⟨fun j => h.1 (j.mono (by grind)), fun e o r l => h.2 e o r (l.mono (by grind))⟩
  have all : ∀ C e, (∀ f ∈ G.glue, f ∈ C) → ¬G.Joins (e :: C) → ∀ Fs : List (List (V × V)), (∀ F ∈ Fs, Safe C F) →
      ∃ (K : List (V × V)) (Gs : List (List (V × V))), K ++ Gs.flatten ~ Fs.flatten ∧ K.length ≤ Fs.length ∧
        Gs.length = Fs.length ∧ ∀ F ∈ Gs, Safe (e :: C) F := by
    intro C e g no Fs
    induction Fs with
    | nil => exact fun _ => ⟨[], [], .nil, by simp, rfl, nofun⟩
    | cons F Fs ih =>
      rw [forall_mem_cons]; intro ⟨h, t⟩
      obtain ⟨K, Gs, a, b, c, d⟩ := ih t
      obtain ⟨K', F', a', b', d'⟩ := repair g no h.1 h.2
      exact ⟨K' ++ K, F' :: Gs, by count [a, a'], by simp; omega, by simpa, forall_mem_cons.2 ⟨d', d⟩⟩
  refine respond breaker first rfl (fun free made => ∃ (Gs : List (List (V × V))) (U : List (V × V)),
    Gs.length = Fs.length ∧ Gs.flatten ++ U ~ free ∧ ∀ F ∈ Gs, Safe (U ++ made ++ G.glue) F) ?_ ?_
    ⟨Fs, U, rfl, k, fun F m => ⟨fun j => (safe F m).1 (unglue (by simpa using j)), fun e o r =>
      by simpa using (safe F m).2 e o r⟩⟩
  · intro made ⟨Gs, U, l, _, s⟩
    obtain ⟨F, m⟩ := exists_mem_of_length_pos (l ▸ ne)
    exact ⟨fun j => ((s F m).1 (j.mono (by simp +contextual))).elim, nofun⟩
  · intro free made e rest ⟨Gs, U, l, k, s⟩ t
    simp only [Side.claim, Side.other, Side.bias]
    rcases mem_append.1 ((t.trans k.symm).mem_iff.1 mem_cons_self) with h | h
    · obtain ⟨F, hF, he⟩ := mem_flatten.1 h
      obtain ⟨Hs, r1⟩ := perm_cons_of_mem hF
      obtain ⟨F', r2⟩ := perm_cons_of_mem he
      have m := members r2
      have s1 : Safe (e :: (U ++ made ++ G.glue)) F' := ⟨fun j => (s F hF).1 (j.mono (by grind)),
        fun f o r x => (s F hF).2 f (e :: o) (by count [r, r2]) (x.mono (by grind))⟩
      obtain ⟨K, Ks, a, b, c, d⟩ := all _ e (by simp +contextual)
        (fun j => s1.1 (j.mono fun _ => mem_append_right _)) Hs
        fun F m => s F (r1.mem_iff.1 (mem_cons_of_mem _ m))
      have n := r1.length_eq; rw [length_cons] at n
      exact ⟨K, (F' :: Ks).flatten ++ U, by count [a, k, t, r1.flatten, r2], by omega, F' :: Ks, U,
        by rw [length_cons]; omega, .refl _,
        fun F m => anti (forall_mem_cons.2 ⟨s1, d⟩ F m) (by grind)⟩
    · obtain ⟨R, r⟩ := perm_cons_of_mem h
      exact ⟨[], rest, .refl _, by simp, Gs, R, l, by count [k, t, r], fun F m =>
        anti (s F m) (by have := members r; grind)⟩

theorem forestsSound : ForestsSound := fun _ _ _ first _ _ _ Fs ne len k safe =>
  forests_win first Fs len (length_pos_iff.2 ne) k safe

theorem twoForestsSound : TwoForestsSound := fun _ _ _ first _ _ A B U hq k a b =>
  forests_win (U := U) first [A, B] (by simpa) (by simp) (by simpa using k) (by simp [a, b])

theorem forestCriterion : ForestCriterion := fun _ _ _ first Fs _ l k s =>
  forests_win (U := []) first Fs (by omega) (by omega) (by simpa) s

end Crossing
