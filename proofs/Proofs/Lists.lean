/-! Lists as multisets. -/
namespace Crossing
open List

/-- Proves `A ~ B` by counting, from the listed permutations. -/
macro "count" "[" hs:term,* "]" : tactic => `(tactic| (
  classical
  refine perm_iff_count.2 fun x => ?_
  $[have := Perm.count_eq $hs x];*
  simp only [count_append, count_cons, count_nil, flatten_cons, flatten_nil] at * <;> omega))

theorem perm_cons_of_mem {α} {a : α} {L : List α} (h : a ∈ L) : ∃ R, a :: R ~ L :=
  let ⟨A, B, e⟩ := append_of_mem h; ⟨A ++ B, e ▸ perm_middle.symm⟩

theorem members {α} {A B : List α} (h : A ~ B) (x) : x ∈ B ↔ x ∈ A := h.mem_iff.symm

theorem length_erase_add {α} [BEq α] [LawfulBEq α] {D : List α} {d} (h : d ∈ D) :
    (D.erase d).length + 1 = D.length := by
  have := length_pos_of_mem h; rw [length_erase_of_mem h]; omega

/-- Two ways to split a multiset have a common refinement. -/
theorem refinement {α} (A : List α) {B C D : List α} (h : A ++ B ~ C ++ D) :
    ∃ a₁ a₂ b₁ b₂, a₁ ++ a₂ ~ A ∧ b₁ ++ b₂ ~ B ∧ a₁ ++ b₁ ~ C ∧ a₂ ++ b₂ ~ D := by
  induction A generalizing C D with
  | nil => exact ⟨[], [], C, D, .nil, h.symm, .refl _, .refl _⟩
  | cons a A ih =>
    rcases mem_append.1 (h.mem_iff.1 mem_cons_self) with m | m <;> obtain ⟨R, r⟩ := perm_cons_of_mem m
    · obtain ⟨a₁, a₂, b₁, b₂, h1, h2, h3, h4⟩ := @ih R D (by count [h, r])
      exact ⟨a :: a₁, a₂, b₁, b₂, h1.cons a, h2, (h3.cons a).trans r, h4⟩
    · obtain ⟨a₁, a₂, b₁, b₂, h1, h2, h3, h4⟩ := @ih C R (by count [h, r])
      exact ⟨a₁, a :: a₂, b₁, b₂, by count [h1], h2, h3, (h4.cons a).trans r⟩

/-- A way to split the image of a multiset comes from a way to split the multiset. -/
theorem split_map {α β} {f : α → β} {A B : List β} {L : List α} (h : A ++ B ~ L.map f) :
    ∃ A' B', A' ++ B' ~ L ∧ A = A'.map f ∧ B ~ B'.map f := by
  induction A generalizing L with
  | nil => exact ⟨[], L, .refl _, rfl, h⟩
  | cons a A ih =>
    obtain ⟨x, m, rfl⟩ := mem_map.1 (h.mem_iff.1 mem_cons_self)
    obtain ⟨R, r⟩ := perm_cons_of_mem m
    obtain ⟨A', B', k, rfl, b⟩ := ih (h.trans (r.map f).symm).cons_inv
    exact ⟨x :: A', B', (k.cons x).trans r, rfl, b⟩

/-- A member of a multiset that is split in two lies in one of the parts. -/
theorem split_cons {α} {x : α} {A B L : List α} (h : A ++ B ~ x :: L) :
    (∃ A', x :: A' ~ A ∧ A' ++ B ~ L) ∨ ∃ B', x :: B' ~ B ∧ A ++ B' ~ L := by
  refine (mem_append.1 (h.mem_iff.2 mem_cons_self)).imp (fun m => ?_) fun m => ?_ <;>
    obtain ⟨R, r⟩ := perm_cons_of_mem m <;> exact ⟨R, r, by count [h, r]⟩

/-- A list without repeats is a part of any that holds all its members. -/
theorem part_of_nodup {α} {A B : List α} (hn : A.Nodup) (h : ∀ x ∈ A, x ∈ B) : ∃ U, A ++ U ~ B := by
  induction A generalizing B with
  | nil => exact ⟨B, .refl _⟩
  | cons a A ih =>
    obtain ⟨R, r⟩ := perm_cons_of_mem (h a mem_cons_self)
    obtain ⟨U, u⟩ := @ih R (nodup_cons.1 hn).2 (by have := members r; grind)
    exact ⟨U, (u.cons a).trans r⟩

theorem length_le_of_nodup {α} {A B : List α} (hn : A.Nodup) (h : ∀ x ∈ A, x ∈ B) : A.length ≤ B.length :=
  let ⟨_, u⟩ := part_of_nodup hn h; u.length_eq ▸ by simp

theorem disjoint_filters {α} {L : List α} {n} (P : Nat → α → Bool) (hn : L.Nodup)
    (apart : ∀ i j, ∀ x ∈ L, P i x → P j x → i = j) :
    ∃ U, ((range n).map fun i => L.filter (P i)).flatten ++ U ~ L := by
  refine part_of_nodup (pairwise_flatten.2 ⟨forall_mem_map.2 fun _ _ => hn.filter _,
    pairwise_map.2 (nodup_range.imp ?_)⟩) fun e m => ?_
  · rintro i j ne x hi _ hj rfl
    exact ne (apart i j x (mem_filter.1 hi).1 (mem_filter.1 hi).2 (mem_filter.1 hj).2)
  · obtain ⟨_, h, m⟩ := mem_flatten.1 m
    obtain ⟨i, -, rfl⟩ := mem_map.1 h
    exact (mem_filter.1 m).1

/-- Two maps that undo each other match two lists without repeats. -/
theorem perm_map_of_inverse {α β} {A : List α} {B : List β} (f : β → α) (g : α → β) (hA : A.Nodup) (hB : B.Nodup)
    (onA : ∀ a ∈ A, g a ∈ B ∧ f (g a) = a) (onB : ∀ b ∈ B, f b ∈ A ∧ g (f b) = b) : A ~ B.map f := by
  have nodup : (B.map f).Nodup :=
    pairwise_map.2 (hB.imp_of_mem fun x y n e => n (by rw [← (onB _ x).2, e, (onB _ y).2]))
  refine (perm_ext_iff_of_nodup hA nodup).2 fun a => ?_
  rw [mem_map]
  exact ⟨fun m => ⟨_, onA a m⟩, fun ⟨b, m, e⟩ => e ▸ (onB b m).1⟩

theorem nodup_pairs {α β γ} {A : List α} {B : List β} (f : α → β → γ) (hA : A.Nodup) (hB : B.Nodup)
    (inj : ∀ a b a' b', f a b = f a' b' → a = a' ∧ b = b') : (A.flatMap fun a => B.map (f a)).Nodup := by
  refine pairwise_flatMap.2 ⟨fun a _ => pairwise_map.2 (hB.imp fun n e => n (inj _ _ _ _ e).2), hA.imp fun n => ?_⟩
  simp only [forall_mem_map]; exact fun _ _ _ _ e => n (inj _ _ _ _ e).1

end Crossing
