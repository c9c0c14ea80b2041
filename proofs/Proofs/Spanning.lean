import Proofs.Game
/-! Maker's forest criterion. When Breaker deletes an edge, the graph without that edge's colour is unharmed. The graph
without any other colour falls into at most two halves, and an edge of the unharmed one rejoins them.
Lehman's two trees are the case of two colours. -/
namespace Crossing
open List Side
variable {V : Type} {G : Board V} {Z S T : List (V × V)}

/-- The edges `S` link all that the edges `Z` do. -/
def Spans (S Z : List (V × V)) : Prop := ∀ e ∈ Z, Linked S e.1 e.2

theorem Spans.trans (h : Spans S T) (k : Spans T Z) : Spans S Z := fun e m => (k e m).lift h

theorem Spans.mono (h : Spans S Z) (k : ∀ e ∈ S, e ∈ T) : Spans T Z := fun e m => (h e m).mono k

/-- If the loss of `e` harms a spanning set, an edge of any other mends it. -/
theorem mend {e : V × V} (harmed : Spans (e :: S) Z) (whole : Spans T Z) (inside : Spans Z T) :
    Spans S Z ∨ ∃ f ∈ T, f ∉ S ∧ Spans (f :: S) Z := by
  by_cases h : Spans S T
  · exact .inl (h.trans whole)
  simp only [Spans, Classical.not_forall] at h
  obtain ⟨f, hf, apart⟩ := h
  refine .inr ⟨f, hf, fun m => apart (.edge m), .trans (forall_mem_cons.2 ⟨?_, ?_⟩) harmed⟩
  · exact (harmed.trans inside f hf).exchange apart
  · exact fun _ m => .edge (mem_cons_of_mem _ m)

/-- The edges that do not have the colour `c`, with the `kept` ones. -/
def without (c : Nat) (L : List ((V × V) × Nat)) (kept : List (V × V)) : List (V × V) :=
  (L.filter (·.2 ≠ c)).map (·.1) ++ kept

theorem mem_without {c L kept} {e : V × V} : e ∈ without c L kept ↔ (∃ d, (e, d) ∈ L ∧ d ≠ c) ∨ e ∈ kept := by
  simp [without]

/-- Maker mends the graph without each of the `colours` in turn. To claim an edge only adds it to the others. -/
theorem mend_all {e : V × V} {c₀ : Nat} (colours : List Nat) : ∀ (L : List ((V × V) × Nat)) (kept : List (V × V)),
    Spans Z (without c₀ L kept) → Spans (without c₀ L kept) Z → Spans Z (L.map (·.1)) →
    (∀ c ∈ colours, Spans (e :: without c L kept) Z) →
    ∃ K R, K ++ R ~ L ∧ K.length ≤ colours.length ∧ ∀ c ∈ c₀ :: colours,
    Spans (without c R (K.map (·.1) ++ kept)) Z := by
  intro L kept inside whole listed
  induction colours with
  | nil => exact fun _ => ⟨[], L, .refl _, Nat.le_refl _, by simpa⟩
  | cons c colours ih =>
    rw [forall_mem_cons]; intro ⟨harmed, others⟩
    obtain ⟨K, R, split, few, mended⟩ := ih others
    have m := members split
    have harmed : Spans (e :: without c R (K.map (·.1) ++ kept)) Z := harmed.mono fun x => by
      simp only [mem_cons, mem_without, mem_append, mem_map, m]; grind
    rcases mend harmed whole inside with h | ⟨f, hf, new, h⟩
    · exact ⟨K, R, split, by simp; omega, by grind⟩
    obtain ⟨d, hd⟩ : ∃ d, (f, d) ∈ R := by simp only [mem_without, mem_append, mem_map, m] at hf new; grind
    obtain ⟨R', r⟩ := perm_cons_of_mem hd
    have grows : ∀ c, ∀ x ∈ f :: without c R (K.map (·.1) ++ kept),
      x ∈ without c R' (((f, d) :: K).map (·.1) ++ kept) :=
      fun c x => by simp only [mem_without, map_cons, cons_append, members r, mem_cons]; grind
    refine ⟨(f, d) :: K, R', by count [split, r], by simpa, fun c' hc => ?_⟩
    by_cases same : c' = c
    · exact same ▸ h.mono (grows c)
    · exact (mended c' (by grind)).mono fun x m => grows c' x (mem_cons_of_mem _ m)

theorem spanningSound : SpanningSound := by
  intro V G p first free made unused coloured split joins spared
  generalize hZ : coloured.map (·.1) ++ made ++ G.glue = Z at joins
  refine respond maker first rfl (fun free made => ∃ (L : List ((V × V) × Nat)) (U own : List (V × V)),
    L.map (·.1) ++ U ~ free ∧ (∀ x ∈ L, x.2 ≤ p ∧ x.1 ∈ Z) ∧ (∀ e ∈ own, e ∈ Z ∧ e ∈ made ++ G.glue) ∧
    ∀ c ≤ p, Spans (without c L own) Z) ?_ ?_
    ⟨coloured, unused, made ++ G.glue, split, fun x m => ⟨(spared x.1 x.2 m).1, by grind⟩, by grind, fun c _ e m => ?_⟩
  · intro made ⟨L, U, own, split, _, owned, spans⟩
    obtain rfl : L = [] := by have := split.eq_nil; simp_all only [append_eq_nil_iff, map_eq_nil_iff]
    obtain ⟨s, hs, t, ht, l⟩ := joins
    exact iff_of_true (unglue ⟨s, hs, t, ht, (l.lift (spans 0 (by omega))).mono fun e m => (owned e m).2⟩) rfl
  · intro free made e rest ⟨L, U, own, split, listed, owned, spans⟩ t
    rcases mem_append.1 ((t.trans split.symm).mem_iff.1 mem_cons_self) with h | h
    · obtain ⟨c₀, h⟩ : ∃ c, (e, c) ∈ L := by simpa using h
      obtain ⟨L', r⟩ := perm_cons_of_mem h
      have m := members r
      obtain ⟨K, R, k, few, mended⟩ := mend_all (Z := Z) (e := e) (c₀ := c₀) ((range (p + 1)).erase c₀) L' own
        (fun x hx => .edge (by rw [mem_without] at hx; grind))
        ((spans c₀ (listed _ h).1).mono fun x => by simp only [mem_without, m]; grind)
        (fun x hx => .edge (by grind))
        fun c hc => (spans c (by have := mem_range.1 (mem_of_mem_erase hc); omega)).mono fun x => by
          simp only [mem_cons, mem_without, m]; grind
      have old := fun x (h : x ∈ K ++ R) => listed x ((m x).2 (mem_cons_of_mem _ (k.mem_iff.1 h)))
      rw [length_erase_of_mem (mem_range.2 (Nat.lt_succ_of_le (listed _ h).1))] at few
      refine ⟨K.map (·.1), R.map (·.1) ++ U, ?_, by simpa [Side.bias] using few, R, U, K.map (·.1) ++ own, .refl _,
        fun x h => old x (mem_append_right _ h), ?_, fun c hc => mended c (by grind)⟩
      · have k := k.map (·.1); have r := r.map (·.1); simp only [map_append, map_cons] at k r t
        count [k, r, t, split]
      · simp only [Side.claim, Side.other, append_assoc, forall_mem_append, forall_mem_map]
        exact ⟨fun x h => ⟨(old x (mem_append_left _ h)).2, mem_append_left _ (mem_map_of_mem h)⟩,
          fun x h => (owned x h).imp_right (mem_append_right _)⟩
    · obtain ⟨U', r⟩ := perm_cons_of_mem h
      exact ⟨[], rest, .refl _, by simp, L, U', own, by count [split, t, r], listed, owned, spans⟩
  · by_cases h : (e, c) ∈ coloured
    · simpa only [without, append_assoc] using (spared e c h).2
    · exact .edge (by rw [mem_without]; grind)

theorem twoTreesSound : TwoTreesSound := by
  intro V G p first free made A B unused hp split joins same
  have ends : ∀ c, (Prod.fst ∘ fun e : V × V => (e, (c : Nat))) = id := fun _ => rfl
  refine spanningSound V G p first free made unused (A.map (·, 0) ++ B.map (·, 1)) (by simpa [ends] using split)
    (joins.mono (by simp [ends]; grind)) fun e c m => ?_
  obtain ⟨h, rfl⟩ | ⟨h, rfl⟩ : e ∈ A ∧ c = 0 ∨ e ∈ B ∧ c = 1 := by grind
  · exact ⟨by omega, ((same _ _).1 (.edge (by simp [h]))).mono (by simp; grind)⟩
  · exact ⟨hp, ((same _ _).2 (.edge (by simp [h]))).mono (by simp; grind)⟩

end Crossing
