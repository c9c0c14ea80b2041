import Statements
import Proofs.Lists
/-! The count behind the block lemma.

A block's need is the number of moves within which the attacker wins it, and its lives are the edges that it takes to
spoil it. She always moves in a block of the greatest need, which then has c lives. Suppose that the defender spoils
them all. Her moves that leave a need of at most k are her last, so he has only so many edges to answer them. -/
namespace Crossing
open List

structure Block (α : Type) where
  free : List α
  mine : List α
  need : Nat
  lives : Nat

variable {α : Type} {a b c l turns : Nat} {S S' : List (Block α)} {needs : List Nat}

/-- The lives of the blocks whose need is at most `k`, and `other` for each of the rest. -/
def weight (k other : Nat) (S : List (Block α)) : Nat := (S.map fun B => if B.need ≤ k then B.lives else other).sum

theorem weight_cons {k z B} : weight k z (B :: S) = (if B.need ≤ k then B.lives else z) + weight k z S := rfl

theorem weight_perm {k z} (h : S ~ S') : weight k z S = weight k z S' := (h.map _).sum_nat

theorem weight_of_large {k z} (h : ∀ B ∈ S, k < B.need) : weight k z S = z * S.length := by
  induction S with
  | nil => rfl
  | cons B S ih => rw [forall_mem_cons] at h; rw [weight_cons, ih h.2, if_neg (by omega), length_cons]; grind

def NeedAtMost (k : Nat) (S : List (Block α)) : Prop := ∀ B ∈ S, B.need ≤ k

/-- What `n` edges of the defender can do. -/
def Damage (n : Nat) (S S' : List (Block α)) : Prop :=
  (∀ k z, z ≤ 1 → weight k z S ≤ weight k z S' + n) ∧ ∀ k, NeedAtMost k S → NeedAtMost k S'

/-- `Loss a b c l S needs turns`: a game in which the attacker has `l` moves left, and the defender spoils all the
blocks `S` in so many `turns`. `needs` lists what her moves leave. He never leaves a block that she wins in one turn. -/
inductive Loss (a b c : Nat) : Nat → List (Block α) → List Nat → Nat → Prop
  | move {l turns : Nat} {S O : List (Block α)} {B B' : Block α} {needs : List Nat} :
      B :: O ~ S → NeedAtMost B.need S → B.need = B'.need + 1 → B.lives ≤ c → B'.lives = c →
      Loss a b c l (B' :: O) needs turns → Loss a b c (l + 1) S (B'.need :: needs) turns
  | reply {turns : Nat} {S S' : List (Block α)} {needs : List Nat} :
      Damage b S S' → S' ≠ [] → (∀ B ∈ S', a < B.need) → Loss a b c a S' needs turns →
      Loss a b c 0 S needs (turns + 1)
  | last {S : List (Block α)} : Damage b S [] → Loss a b c 0 S [] 1

theorem NeedAtMost.move {k B B' O} (h : NeedAtMost k S) (split : B :: O ~ S) (less : B.need = B'.need + 1) :
    B'.need < k ∧ NeedAtMost k (B' :: O) := by
  obtain ⟨_, others⟩ := forall_mem_cons.1 fun C m => h C (split.mem_iff.1 m)
  exact ⟨by omega, forall_mem_cons.2 ⟨by omega, others⟩⟩

namespace Loss

theorem length_eq (h : Loss a b c l S needs turns) : needs.length + a = l + a * turns := by
  induction h <;> simp only [length_cons, length_nil, Nat.mul_succ] <;> omega

theorem needs_lt {k} (h : Loss a b c l S needs turns) (top : NeedAtMost k S) : ∀ n ∈ needs, n < k := by
  induction h with
  | move split _ less _ _ _ ih => exact forall_mem_cons.2 ((top.move split less).imp_right ih)
  | reply damage _ _ _ ih => exact ih (damage.2 _ top)
  | last => nofun

/-- The defender pays for every life. -/
theorem cost {k z} (h : Loss a b c l S needs turns) (hz : z ≤ 1) (hc : 1 ≤ c) :
    weight k z S + (c - z) * needs.count k ≤ b * turns := by
  induction h with
  | move split _ less _ _ _ ih => rw [← weight_perm split]; rw [weight_cons] at *; rw [count_cons, Nat.mul_add]; grind
  | reply damage _ _ _ ih => have := damage.1 k z hz; rw [Nat.mul_succ]; omega
  | last damage => simpa [weight] using damage.1 k z hz

/-- The moves that leave exactly `k` are paid for in the turns of those that leave at most `k`. -/
theorem level (h : Loss a b c l S needs turns) (ha : 1 ≤ a) (hc : 1 ≤ c) (k) :
    ∃ T, c * needs.count k ≤ b * T ∧ a * T < needs.countP (· ≤ k) + a := by
  induction h with
  | @move l turns S O B B' needs split top less few full next ih =>
    have whole := Loss.move split top less few full next
    have below := whole.needs_lt top
    rcases Nat.lt_trichotomy B'.need k with h | h | h
    · exact ⟨0, by rw [count_eq_zero.2 fun m => by have := below k m; omega]; simp, by omega⟩
    · refine ⟨turns, Nat.le_trans (Nat.le_add_left _ _) (whole.cost (z := 0) (by omega) hc), ?_⟩
      rw [countP_eq_length.2 fun n m => decide_eq_true (by have := below n m; omega), whole.length_eq]; omega
    · rwa [count_cons_of_ne (by omega), countP_cons_of_neg (by simpa)]
  | reply _ _ _ _ ih => exact ih
  | last => exact ⟨0, by simp, by omega⟩

/-- Blocks that she would win in one turn must all be spoilt at once. -/
theorem last_turn (h : Loss a b c l S needs turns) (top : NeedAtMost a S) : turns = 1 := by
  induction h with
  | move split _ less _ _ _ ih => exact ih (top.move split less).2
  | reply damage some large =>
    obtain ⟨B, m⟩ := exists_mem_of_ne_nil _ some
    have := damage.2 _ top B m; have := large B m; omega
  | last => rfl

theorem last_turns (h : Loss a b c l S needs turns) (fast : b < c * a) (top : NeedAtMost (a + 1) S) :
    turns = 1 ∨ turns = 2 ∧ weight a 0 S + c * l ≤ b := by
  induction h with
  | @move l turns S O B B' needs split most less _ full next ih =>
    by_cases small : B.need ≤ a
    · exact .inl (next.last_turn (NeedAtMost.move (fun C m => Nat.le_trans (most C m) small) split less).2)
    · have ⟨_, top⟩ := top.move split less
      have := ih top
      rw [weight_cons, if_pos (by omega)] at this; rw [← weight_perm split, weight_cons, if_neg small, Nat.mul_succ]
      omega
  | reply damage _ large _ ih =>
    have := ih (damage.2 _ top); have paid := damage.1 a 0 (by omega)
    rw [weight_of_large large] at paid; omega
  | last => exact .inl rfl

theorem base (h : Loss a b c l S needs turns) (fast : b < c * a) (hc : 1 ≤ c) (hl : l ≤ a) :
    needs.countP (· ≤ a) ≤ a + b / c := by
  induction h with
  | @move l turns S O B B' needs split top less few full next ih =>
    have whole := Loss.move split top less few full next
    by_cases small : B'.need ≤ a
    · refine Nat.le_trans countP_le_length ?_
      have len := whole.length_eq
      rcases whole.last_turns fast fun C m => by have := top C m; omega with rfl | ⟨rfl, paid⟩
      · exact Nat.le_trans (by omega) (Nat.le_add_right _ _)
      · have : l + 1 ≤ b / c := (Nat.le_div_iff_mul_le hc).2 (by rw [Nat.mul_comm]; omega)
        omega
    · rw [countP_cons_of_neg (by simpa using small)]; exact ih (by omega)
  | reply _ _ _ _ ih => exact ih (Nat.le_refl _)
  | last => exact Nat.zero_le _

end Loss

theorem le_rounds {x s T} (fast : b < c * a) (paid : c * x ≤ b * T) (long : a * T < s + x + a) :
    T ≤ rounds a b c s := by
  obtain ⟨gain, e⟩ := Nat.le.dest (Nat.le_of_lt fast)
  have : 0 < a := Nat.pos_of_mul_pos_left (Nat.zero_lt_of_lt fast)
  have h := Nat.mul_le_mul_left c (show a * T ≤ s + a - 1 + x by omega)
  rw [← Nat.mul_assoc, ← e, Nat.add_mul, Nat.mul_add] at h
  rw [rounds, Nat.le_div_iff_mul_le (by omega), ← e, Nat.add_sub_cancel_left, Nat.mul_comm]; omega

theorem countP_le_succ (k : Nat) (L : List Nat) : L.countP (· ≤ k + 1) = L.countP (· ≤ k) + L.count (k + 1) := by
  induction L with
  | nil => rfl
  | cons n L ih => simp only [countP_cons, count_cons, ih, decide_eq_true_eq, beq_iff_eq]; (repeat' split) <;> omega

theorem Loss.late (h : Loss a b c a S needs turns) (fast : b < c * a) (ha : 1 ≤ a) (hc : 1 ≤ c) (j) :
    needs.countP (· ≤ a + j) ≤ lateMoves a b c j := by
  induction j with
  | zero => exact h.base fast hc (Nat.le_refl _)
  | succ j ih =>
    obtain ⟨T, paid, long⟩ := h.level ha hc (a + j + 1)
    rw [countP_le_succ] at long; rw [← Nat.add_assoc, countP_le_succ]
    have := Nat.mul_le_mul_left b (le_rounds (s := lateMoves a b c j) fast paid (by omega))
    exact Nat.add_le_add ih ((Nat.le_div_iff_mul_le hc).2 (by rw [Nat.mul_comm]; omega))

/-- The defender cannot spoil so many blocks. -/
theorem Loss.few {K} (h : Loss a b c a S needs turns) (fast : b < c * a) (ha : 1 ≤ a) (hc : 2 ≤ c)
    (fresh : ∀ B ∈ S, B.need = K + 2) :
    S.length ≤ lateMoves a b c (K - a) + (b - a) * rounds a b c (lateMoves a b c (K - a)) := by
  have late : needs.countP (· ≤ K) ≤ lateMoves a b c (K - a) :=
    Nat.le_trans (countP_mono_left (by simp; omega)) (h.late fast ha (by omega) _)
  generalize lateMoves a b c (K - a) = s at late ⊢
  have all := countP_le_succ K needs
  rw [countP_eq_length.2 fun n m => decide_eq_true (Nat.le_of_lt_succ
    (h.needs_lt (fun B m => Nat.le_of_eq (fresh B m)) n m))] at all
  have len := h.length_eq
  have short := Nat.mul_le_mul_left (b - a) (le_rounds (s := s) fast
    (Nat.le_trans (Nat.le_add_left _ _) (h.cost (k := K + 1) (z := 0) (by omega) (by omega))) (by omega))
  have paid := h.cost (k := K + 1) (Nat.le_refl 1) (by omega)
  rw [weight_of_large fun B m => by rw [fresh B m]; omega] at paid
  have := Nat.mul_le_mul_right (needs.count (K + 1)) (show 1 ≤ c - 1 by omega)
  rw [Nat.sub_mul] at short; omega

end Crossing
