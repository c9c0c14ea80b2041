import Proofs.Paths
/-! Facts about the game that hold on every board. -/
namespace Crossing
open List Side
variable {V : Type} {G : Board V} {p q : Nat}

theorem Side.other_ne (s : Side) : s.other ≠ s := by cases s <;> decide

theorem Side.cases (s w : Side) : s = w ∨ s = w.other := by cases s <;> cases w <;> decide

theorem Side.bias_pos (s : Side) (hp : 1 ≤ p) (hq : 1 ≤ q) : 1 ≤ s.bias p q := by cases s <;> assumption

theorem Side.other_other (s : Side) : s.other.other = s := by cases s <;> rfl

theorem Turn.shorter {k} {free taken rest : List (V × V)} (h : Turn k free taken rest) (hk : 1 ≤ k) (hf : free ≠ []) :
    rest.length < free.length := by
  have := h.1.length_eq; have := h.2; have := length_pos_iff.2 hf
  simp only [length_append] at *; omega

theorem Turn.mem {k} {free taken rest : List (V × V)} (h : Turn k free taken rest) (e) :
    e ∈ free ↔ e ∈ taken ∨ e ∈ rest := by rw [← h.1.mem_iff, mem_append]

/-- A short list of edges can be filled up to a turn. -/
theorem Turn.fill {k} {free K R : List (V × V)} (h : K ++ R ~ free) (hk : K.length ≤ k) :
    ∃ more rest, R = more ++ rest ∧ Turn k free (K ++ more) rest := by
  refine ⟨R.take (k - K.length), R.drop (k - K.length), by simp, by simpa using h, ?_⟩
  have := h.length_eq; simp only [length_append, length_take] at *; omega

/-! ## Exactly one side wins -/

theorem notBothWin : NotBothWin := by
  intro V G p q first
  suffices ∀ s free made, WinsFrom G p q maker s free made → ¬WinsFrom G p q breaker s free made from
    fun h => this _ _ _ h.1 h.2
  intro s free made h
  induction h with
  | over h => intro k; cases k <;> simp_all
  | someTurn hf t _ ih =>
    intro k; cases k with
    | over => exact hf rfl
    | everyTurn _ k => exact ih (k _ _ t)
  | everyTurn hf _ ih =>
    intro k; cases k with
    | over => exact hf rfl
    | someTurn _ t k => exact ih _ _ t k

theorem someoneWins : SomeoneWins := by
  intro V G p q first hp hq
  suffices ∀ n s (free made : List (V × V)), free.length < n →
      WinsFrom G p q s s free made ∨ WinsFrom G p q s.other s free made by
    have := this _ first G.edges [] (Nat.lt_succ_self _)
    cases first; exact this; exact this.symm
  intro n
  induction n with
  | zero => intros; omega
  | succ n ih =>
    intro s free made hl
    by_cases hf : free = []
    · subst hf
      by_cases h : G.Joins made ↔ s = maker
      · exact .inl (.over h)
      · exact .inr (.over (by cases s <;> simp_all [Side.other]))
    refine Classical.or_iff_not_imp_left.2 fun h => ?_
    have : ∀ taken rest, Turn (s.bias p q) free taken rest → WinsFrom G p q s.other s.other rest (s.claim taken made) :=
      fun taken rest t => (ih s.other rest _ (by have := t.shorter (s.bias_pos hp hq) hf; omega)).resolve_right
        fun k => h (.someTurn hf t (by cases s <;> exact k))
    cases s <;> exact .everyTurn hf this

/-! ## Extra edges never hurt -/

theorem WinsFrom.result {w s made} (h : WinsFrom G p q w s [] made) : G.Joins made ↔ w = maker := by
  generalize e : ([] : List (V × V)) = free at h
  cases h with
  | over h => exact h
  | someTurn h | everyTurn h => exact (h e.symm).elim

theorem WinsFrom.own {w : Side} {free made taken rest} (t : Turn (w.bias p q) free taken rest)
    (h : WinsFrom G p q w w.other rest (w.claim taken made)) : WinsFrom G p q w w free made := by
  by_cases e : free = []
  · subst e; obtain ⟨rfl, rfl⟩ := append_eq_nil_iff.1 t.1.eq_nil
    exact .over (by cases w <;> exact h.result)
  · exact .someTurn e t h

theorem WinsFrom.others {w : Side} {free made} (h : ∀ taken rest, Turn (w.other.bias p q) free taken rest →
    WinsFrom G p q w w rest (w.other.claim taken made)) : WinsFrom G p q w w.other free made := by
  by_cases e : free = []
  · subst e; exact .over (by cases w <;> exact (h [] [] ⟨.nil, by simp⟩).result)
  · exact .everyTurn e h

/-- The winner still wins when given the `extra` edges. -/
theorem WinsFrom.extra {w s free made} (h : WinsFrom G p q w s free made) : ∀ extra free' made', extra ++ free' ~ free →
    (w = maker → ∀ e ∈ extra ++ made, e ∈ made') → (w = breaker → ∀ e ∈ made', e ∈ made) →
    WinsFrom G p q w s free' made' := by
  induction h with
  | over h =>
    intro extra free' made' k h1 h2
    obtain ⟨rfl, rfl⟩ := append_eq_nil_iff.1 k.eq_nil
    refine .over ?_
    cases w
    · exact iff_of_true ((h.2 rfl).mono (h1 rfl)) rfl
    · exact ⟨fun j => h.1 (j.mono (h2 rfl)), nofun⟩
  | @someTurn free made taken rest _ t _ ih =>
    intro extra free' made' k h1 h2
    obtain ⟨a₁, a₂, b₁, b₂, p1, p2, p3, p4⟩ := refinement _ (t.1.trans k.symm)
    obtain ⟨more, r, rfl, t'⟩ := Turn.fill (k := w.bias p q) p4
      (by have := p1.length_eq; have := t.2; rw [length_append] at *; omega)
    refine .own t' (ih (b₁ ++ more) r _ (by simpa using p2) ?_ ?_)
    · rintro rfl e; have := h1 rfl e; have := members p1 e; have := members p3 e
      simp only [Side.claim, mem_append] at *; grind
    · rintro rfl; exact h2 rfl
  | @everyTurn free made _ _ ih =>
    intro extra free' made' k h1 h2
    refine .others fun taken rest t => ?_
    obtain ⟨more, ex, rfl, t'⟩ : ∃ more ex, extra = more ++ ex ∧
        Turn (w.other.bias p q) free (taken ++ more) (ex ++ rest) := by
      by_cases e : rest = []
      · subst e; simpa using Turn.fill (K := taken) (R := extra) (free := free) (k := w.other.bias p q)
          (by count [k, t.1]) (by have := t.2; omega)
      · refine ⟨[], extra, rfl, by count [k, t.1], ?_⟩
        have := t.1.length_eq; have := k.length_eq; have := t.2; have := length_pos_iff.2 e
        simp only [length_append, length_nil] at *; omega
    refine ih _ _ t' ex rest _ (.refl _) ?_ ?_
    · rintro rfl e; have := h1 rfl e; simp only [Side.claim, Side.other, mem_append] at *; grind
    · rintro rfl e; have := h2 rfl e; simp only [Side.claim, Side.other, mem_append] at *; grind

/-- The winner may claim fewer edges than a turn has, and spend the other moves anywhere. -/
theorem WinsFrom.spare {w : Side} {k free made K R} (split : K ++ R ~ free) (l : K.length ≤ k)
    (h : WinsFrom G p q w w.other R (w.claim K made)) :
    ∃ taken rest, Turn k free taken rest ∧ WinsFrom G p q w w.other rest (w.claim taken made) := by
  obtain ⟨more, rest, rfl, t⟩ := Turn.fill split l
  refine ⟨_, _, t, h.extra more rest _ (.refl _) ?_ ?_⟩
  · rintro rfl e; simp only [Side.claim, mem_append]; grind
  · rintro rfl; exact fun _ h => h

theorem WinsFrom.opening {w : Side} {free made K R} (k : K ++ R ~ free) (l : K.length ≤ w.bias p q)
    (h : WinsFrom G p q w w.other R (w.claim K made)) : WinsFrom G p q w w free made :=
  let ⟨_, _, t, h⟩ := h.spare k l; .own t h

theorem openingSound : OpeningSound := fun _ _ _ _ _ _ _ _ _ _ _ k l h => h.opening k l

/-- Who wins as the second player wins whoever starts. -/
theorem WinsFrom.either {w : Side} {free made} (h : WinsFrom G p q w w.other free made) (first : Side) :
    WinsFrom G p q w first free made := by
  rcases first.cases w with rfl | rfl
  · exact .opening (K := []) (.refl _) (by simp) (by cases first <;> exact h)
  · exact h

/-! ## Two ways to find a strategy -/

/-- Against one move a turn, it is enough to answer each edge so as to keep an invariant. -/
theorem respond (w first : Side) (one : w.other.bias p q = 1) (I : List (V × V) → List (V × V) → Prop)
    (finish : ∀ made, I [] made → (G.Joins made ↔ w = maker))
    (step : ∀ free made e rest, I free made → e :: rest ~ free →
      ∃ K R, K ++ R ~ rest ∧ K.length ≤ w.bias p q ∧ I R (w.claim K (w.other.claim [e] made)))
    {free made} (h : I free made) : WinsFrom G p q w first free made := by
  have key : ∀ n free made, free.length < n → I free made → WinsFrom G p q w w.other free made := by
    intro n
    induction n with
    | zero => intros; omega
    | succ n ih =>
      intro free made l h
      by_cases e : free = []
      · subst e; exact .over (finish _ h)
      refine .everyTurn e fun taken rest t => ?_
      obtain ⟨x, rfl⟩ := length_eq_one_iff.1 (show taken.length = 1 by have := t.2; have := length_pos_iff.2 e; omega)
      obtain ⟨K, R, k1, k2, k3⟩ := step free made x rest h t.1
      exact .opening k1 k2 (ih _ _
        (by have := t.shorter (by omega) e; have := k1.length_eq; rw [length_append] at this; omega) k3)
  exact (key _ _ _ (Nat.lt_succ_self _) h).either first

/-- A strategy of `w` on `G` serves `w'` on `H`, if `f` matches their edges and takes each win to a win. -/
theorem WinsFrom.transfer {W : Type} {H : Board W} {p' q'} {w w' s : Side} {F made} (f : W × W → V × V)
    (own : w'.bias p' q' = w.bias p q) (other : w'.other.bias p' q' = w.other.bias p q)
    (h : WinsFrom G p q w s F made) : ∀ free made', F ~ free.map f →
    (∀ A B, A ++ B ~ free → (G.Joins (w.claim (A.map f) (w.other.claim (B.map f) made)) ↔ w = maker) →
      (H.Joins (w'.claim A (w'.other.claim B made')) ↔ w' = maker)) →
    WinsFrom H p' q' w' (if s = w then w' else w'.other) free made' := by
  induction h with
  | over h =>
    intro free made' k wins
    obtain rfl : free = [] := by simpa using k.symm
    exact .over (by have := wins [] [] .nil (by cases w <;> exact h); cases w' <;> exact this)
  | someTurn _ t _ ih =>
    intro free made' k wins
    obtain ⟨taken, rest, split, rfl, r⟩ := split_map (t.1.trans k)
    rw [if_neg w.other_ne] at ih; rw [if_pos rfl]
    refine .own ⟨split, by simpa [own, k.length_eq] using t.2⟩ (ih rest _ r fun A B ab => ?_)
    have := wins (A ++ taken) B (by count [ab, split])
    cases w <;> cases w' <;> simpa [Side.claim, Side.other] using this
  | everyTurn _ _ ih =>
    intro free made' k wins
    simp only [if_true] at ih; rw [if_neg w.other_ne]
    refine .others fun taken rest t => ih (taken.map f) (rest.map f)
      ⟨by simpa using (t.1.map f).trans k.symm, by simpa [other, k.length_eq] using t.2⟩ rest _ (.refl _) fun A B ab =>
        ?_
    have := wins A (B ++ taken) (by count [ab, t.1])
    cases w <;> cases w' <;> simpa [Side.claim, Side.other] using this

/-- The game with the sides exchanged. -/
theorem Wins.dual {W : Type} {H : Board W} {w first : Side} (h : Wins G p q w first) (f : W × W → V × V)
    (edges : G.edges ~ H.edges.map f) (wins : ∀ A B, A ++ B ~ H.edges → (G.Joins (B.map f) ↔ w = maker) →
      (H.Joins A ↔ w.other = maker)) : Wins H q p w.other first.other := by
  have := WinsFrom.transfer (H := H) (w' := w.other) (p' := q) (q' := p) f (by cases w <;> rfl) (by cases w <;> rfl)
    h H.edges [] edges fun A B ab => by
      cases w
      · simpa [Side.claim, Side.other] using wins B A (perm_append_comm.trans ab)
      · simpa [Side.claim, Side.other] using wins A B ab
  cases w <;> cases first <;> exact this

end Crossing
