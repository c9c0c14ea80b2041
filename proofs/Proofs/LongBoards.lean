import Proofs.Boards
import Proofs.Boxes
/-! With q > p, Breaker wins a long triangular board by the box game on its vertical cuts. -/
namespace Crossing
open List Side
variable {M N i : Nat}

/-- The edges between x ≤ 2i + 2 and the rest. -/
def cut (M N i : Nat) : List (Point × Point) :=
  (tri M N).edges.filter fun e => ¬(e.1.1 ≤ 2 * i + 2 ↔ e.2.1 ≤ 2 * i + 2)

theorem mem_cut {x y x' y' : Int} : ((x, y), (x', y')) ∈ cut M N i ↔
    ((x, y), (x', y')) ∈ (tri M N).edges ∧ ¬(x ≤ 2 * i + 2 ↔ x' ≤ 2 * i + 2) := by
  simp only [cut, mem_filter, decide_eq_true_eq]

/-- A cut has one edge in each row, and one between each two rows. -/
theorem cut_shape {x y x' y' : Int} (h : ((x, y), (x', y')) ∈ cut M N i) : 1 ≤ y ∧ y' ≤ N ∧
    (y' = y ∧ x = 2 * i + 2 - y % 2 ∧ x' = x + 2 ∨ y' = y + 1 ∧ x = 2 * i + 2 + y % 2 ∧ x' = 2 * i + 3 - y % 2) := by
  obtain ⟨m, across⟩ := mem_cut.1 h
  obtain ⟨⟨-, -, _, _, -, -, _, -⟩, step⟩ := mem_tri.1 m
  refine ⟨‹_›, ‹_›, step.imp ?_ ?_⟩ <;> omega

theorem cut_length : (cut M N i).length ≤ 2 * N - 1 := by
  have distinct : ((cut M N i).map fun e => (e.1.2 + e.2.2 - 2).toNat).Nodup :=
    pairwise_map.2 (((nodup_tri M N).filter _).imp_of_mem fun {e f} he hf ne same => ne (by
      obtain ⟨⟨x, y⟩, x', y'⟩ := e; obtain ⟨⟨u, v⟩, u', v'⟩ := f
      have := cut_shape he; have := cut_shape hf
      obtain ⟨rfl, rfl⟩ : y = v ∧ y' = v' := by simp only at same; omega
      obtain ⟨rfl, rfl⟩ : x = u ∧ x' = u' := by omega
      rfl))
  simpa using length_le_of_nodup (B := range (2 * N - 1)) distinct (forall_mem_map.2 fun ((x, y), (x', y')) m => by
    have := cut_shape m; simp only [mem_range]; omega)

theorem cuts_disjoint (n) : ∃ U, ((range n).map (cut M N)).flatten ++ U ~ (tri M N).edges :=
  disjoint_filters _ (nodup_tri M N) fun i j ((x, y), (x', y')) m hi hj => by
    have := (mem_tri.1 m).2; have := of_decide_eq_true hi; have := of_decide_eq_true hj; simp only at *; omega

theorem cut_parts (inside : i + 3 ≤ M) {A B} (split : A ++ B ~ (tri M N).edges) (whole : ∀ e ∈ cut M N i, e ∈ A) :
    ¬(tri M N).Joins B :=
  not_joins_of_colouring (fun v => decide (v.1 ≤ 2 * i + 2)) (b := true)
    (fun _ m => decide_eq_true (by have := source_le m; omega))
      (fun _ m => decide_eq_false (by have := le_target m; omega))
    fun e m => decide_eq_decide.2 (Classical.byContradiction fun across =>
      (nodup_append.1 (split.nodup_iff.2 (nodup_tri M N))).2.2 e
        (whole e (mem_filter.2 ⟨split.mem_iff.1 (mem_append_right _ m), decide_eq_true across⟩)) e m rfl)

theorem breakerWinsTriByBoxes : BreakerWinsTriByBoxes := by
  intro M N p q t first hp hq small long
  have attacks : Attacks (fun A => ∃ i, i + 3 ≤ M ∧ ∀ e ∈ cut M N i, e ∈ A) ((range (M - 2)).map (cut M N))
    (tri M N).edges [] :=
    ⟨cuts_disjoint _, forall_mem_map.2 fun i m A U u =>
      ⟨i, by have := mem_range.1 m; omega, fun e m => mem_append_left _ (u.mem_iff.1 (mem_append_left _ m))⟩⟩
  have wins : ∀ T left, T ++ left ~ (tri M N).edges → p * t + 3 + T.length ≤ M → Forces q p _ q left [] :=
    fun T left split room =>
    let ⟨S, _, part, len, attacks⟩ := attacks.after (n := p * t + 1) split (by simp; omega)
    attack hp t q S _ _ len ((light_of_small (fun B m => by
      obtain ⟨i, -, rfl⟩ := mem_map.1 (part.mem_iff.1 (mem_append_left _ m))
      exact Nat.le_trans cut_length small) fun n => mul_share_le hp n t).mono (by rw [Nat.mul_succ]; omega)) attacks
  refine (winsMidTurn_of_forces (w := breaker) hp hq ?_ (by rintro rfl; exact wins [] _ (.refl _) (by simpa using long))
    fun e T left split few => wins T left split ?_).whole
  · intro A B split ⟨i, inside, whole⟩
    exact iff_of_false (by simpa [Side.claim, Side.other] using cut_parts inside split (by simpa using whole)) nofun
  · cases first <;> simp_all [Side.bias]; omega

theorem breakerWinsLongTri : BreakerWinsLongTri := fun N p q hp hq =>
  let ⟨t, small⟩ := share_unbounded hq (2 * N - 1)
  ⟨p * t + 3 + p, fun M first long => breakerWinsTriByBoxes M N p q t first hp (by omega) small (by split <;> omega)⟩

end Crossing
