import Statements
/-! The arithmetic of the box game: allowances rise, and the excess is least on the smallest boxes. -/
namespace Crossing
open List
variable {a b : Nat}

/-- The sum of the first allowances. -/
def allowed (a b : Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => allowed a b n + allowance a b n

theorem capacity_succ (j) : capacity a b (j + 1) = capacity a b j + b * share a b j + a := rfl

theorem le_share {n j} : n ≤ share a b j ↔ n * (b * j + 1) ≤ capacity a b j := Nat.le_div_iff_mul_le (by omega)

theorem share_mono {i j} (h : i ≤ j) : share a b i ≤ share a b j := by
  induction h with
  | refl => exact Nat.le_refl _
  | @step j _ ih =>
    have := (le_share (a := a) (b := b) (j := j)).1 (Nat.le_refl _)
    exact Nat.le_trans ih (le_share.2 (by rw [capacity_succ]; grind))

/-- The faster attacker gets a box of any size, if there are enough: this is the harmonic series. -/
theorem share_unbounded (h : b < a) (n : Nat) : ∃ t, n ≤ share a b t := by
  induction n with
  | zero => exact ⟨0, Nat.zero_le _⟩
  | succ n ih =>
    obtain ⟨t, ht⟩ := ih
    have grows : ∀ i, n * (b * (t + i) + 1) + (b + 1) * i ≤ capacity a b (t + i) := fun i => by
      induction i with
      | zero => exact le_share.1 ht
      | succ i ih =>
        have := Nat.mul_le_mul_left b (Nat.le_trans ht (share_mono (Nat.le_add_right t i)))
        rw [← Nat.add_assoc, capacity_succ]; grind
    exact ⟨t + (b * t + 1), le_share.2 (by have := grows (b * t + 1); grind)⟩

theorem allowance_mono : ∀ {i j}, i ≤ j → allowance a b i ≤ allowance a b j
  | 0, _, _ => Nat.zero_le _
  | _ + 1, _ + 1, h => share_mono (Nat.div_le_div_right (by omega))

theorem allowance_eq {t r} (h : r < b) : allowance a b (b * t + r + 1) = share a b t := by
  rw [allowance, Nat.mul_add_div (by omega), Nat.div_eq_of_lt h]; rfl

theorem capacity_eq (t) : capacity a b t = allowed a b (b * t + 1) + a * t + a := by
  induction t with
  | zero => simp [capacity, allowed, allowance]
  | succ t ih =>
    have : ∀ r ≤ b, allowed a b (b * t + r + 1) = allowed a b (b * t + 1) + r * share a b t := fun r h => by
      induction r with
      | zero => simp
      | succ r ih => rw [allowed, ← Nat.add_assoc, ih (by omega), allowance_eq h]; grind
    rw [capacity_succ, Nat.mul_succ, this b (Nat.le_refl _)]; grind

/-- The sums are convex, so they lie above each tangent. -/
theorem allowed_convex (m n) : allowed a b m + n * allowance a b m ≤ allowed a b n + m * allowance a b m := by
  rcases Nat.le_total m n with h | h
  · induction h with
    | refl => exact Nat.le_refl _
    | @step n h ih => have := allowance_mono (a := a) (b := b) h; rw [allowed, Nat.succ_mul]; omega
  · suffices ∀ i, n + i ≤ m → allowed a b (n + i) ≤ allowed a b n + i * allowance a b m by
      obtain ⟨i, rfl⟩ := Nat.le.dest h
      have := this i (Nat.le_refl _); rw [Nat.add_mul]; omega
    intro i l
    induction i with
    | zero => simp
    | succ i ih =>
      have := ih (by omega); have := allowance_mono (a := a) (b := b) (show n + i ≤ m by omega)
      rw [← Nat.add_assoc, allowed, Nat.succ_mul]; omega

/-- Boxes of u(t) edges have an excess of at most t + 1 turns. -/
theorem mul_share_le (hb : 1 ≤ b) (n t) : n * share a b t ≤ allowed a b n + a * (t + 1) := by
  have tangent := allowed_convex (a := a) (b := b) (b * t + 0 + 1) n
  have := (le_share (a := a) (b := b) (j := t)).1 (Nat.le_refl _)
  rw [allowance_eq hb] at tangent; rw [capacity_eq] at this; grind

theorem mul_allowance_le (hb : 1 ≤ b) (n) : ∀ t, n * allowance a b (b * t) ≤ allowed a b n + a * t
  | 0 => by simp [allowance]
  | t + 1 => by
    rw [show b * (t + 1) = b * t + (b - 1) + 1 by rw [Nat.mul_succ]; omega, allowance_eq (by omega)]
    exact mul_share_le hb n t

/-! ## The excess -/

theorem sum_le_excess (L : List Nat) : L.sum ≤ excess a b L + allowed a b L.length := by
  induction L with
  | nil => simp
  | cons x L ih => simp only [sum_cons, excess, length_cons, allowed]; omega

theorem excess_of_large (L : List Nat) (h : ∀ x ∈ L, allowance a b L.length ≤ x) :
    excess a b L + allowed a b L.length = L.sum := by
  induction L with
  | nil => rfl
  | cons x L ih =>
    have h := fun y m => Nat.le_trans (allowance_mono (Nat.le_succ _)) (h y m)
    have := ih fun y m => h y (mem_cons_of_mem _ m); have := h x mem_cons_self
    simp only [sum_cons, excess, length_cons, allowed]; omega

theorem excess_smallest {S L : List Nat} (sub : S <+ L) (rising : L.Pairwise (· ≤ ·)) :
    excess a b (L.take S.length) ≤ excess a b S := by
  induction S generalizing L with
  | nil => simp
  | cons y S ih =>
    obtain _ | ⟨x, L⟩ := L
    · cases sub
    have tail : S <+ L := sub.tail
    have := ih tail rising.of_cons
    have : x ≤ y := (mem_cons.1 (sub.subset mem_cons_self)).elim (Nat.le_of_eq ·.symm) (rel_of_pairwise_cons rising)
    simp only [length_cons, take_succ_cons, excess, length_take, Nat.min_eq_left tail.length_le]; omega

theorem excess_largest {S X P : List Nat} (sub : S <+ X ++ P) (rising : (X ++ P).Pairwise (· ≤ ·))
    (len : P.length = S.length) : excess a b S ≤ excess a b P := by
  induction S generalizing X P with
  | nil => exact Nat.zero_le _
  | cons y S ih =>
    obtain _ | ⟨z, P⟩ := P
    · cases len
    have := @ih (X ++ [z]) P (by simpa using (sublist_cons_self y S).trans sub) (by simpa) (by simpa using len)
    have : y ≤ z := by
      obtain ⟨_ | ⟨x, A⟩, B, e, left, right⟩ := sublist_append_iff.1 sub
      · cases e; exact Nat.le_of_eq (cons.inj (right.eq_of_length len.symm)).1
      · cases e; exact (pairwise_append.1 rising).2.2 _ (left.subset mem_cons_self) _ mem_cons_self
    simp only [excess, show P.length = S.length by simpa using len]; omega

/-- The defender does well to take the smallest boxes: if the attacker then wins, those were within their allowance. -/
theorem Fills.undrop (hb : 1 ≤ b) {L : List Nat} (rising : L.Pairwise (· ≤ ·)) (h : Fills a b a (L.drop b)) :
    Fills a b 0 L := by
  obtain ⟨t, len, few⟩ := h
  refine ⟨t + 1, by rw [length_drop] at len; rw [Nat.mul_succ]; omega, ?_⟩
  rw [show b * (t + 1) + 1 = b + (b * t + 1) by rw [Nat.mul_succ]; omega, take_add]
  have below : ∀ x ∈ L.take b, ∀ y ∈ (L.drop b).take (b * t + 1), x ≤ y :=
    fun x m y k => rising.rel_of_mem_take_of_mem_drop m (mem_of_mem_take k)
  have len := length_take_of_le len
  generalize (L.drop b).take (b * t + 1) = P, L.take b = X at few below len
  induction X with
  | nil => rw [Nat.mul_succ, nil_append]; omega
  | cons x X ih =>
    rw [forall_mem_cons] at below
    have total : ∀ P : List Nat, (∀ y ∈ P, x ≤ y) → x * P.length ≤ P.sum := fun P h => by
      induction P with
      | nil => simp
      | cons y P ih => rw [forall_mem_cons] at h; have := ih h.2; simp only [length_cons, Nat.mul_succ, sum_cons]; omega
    have : x ≤ share a b t := le_share.2 (by
      have h := total P below.1; have k := sum_le_excess (a := a) (b := b) P
      rw [len] at h k; rw [capacity_eq]; omega)
    have : share a b t ≤ allowance a b (X ++ P).length := allowance_eq hb ▸ allowance_mono (by simp; omega)
    have := ih below.2
    simp only [cons_append, excess]; omega

end Crossing
