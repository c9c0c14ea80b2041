import Proofs.Duality
import Proofs.Shading
import Proofs.Game
/-! Exactly one side crosses a full board, so the game on the dual is the same with the sides exchanged.
Bridg-it is its own dual, which gives strategy stealing. -/
namespace Crossing
open List Side
variable {M N : Nat} {A B : List (Point × Point)}

theorem not_mem_of_split {E : List (Point × Point)} (split : A ++ B ~ E) (hn : E.Nodup) {e} (m : e ∈ B) : e ∉ A :=
  fun k => (nodup_append.1 (split.nodup_iff.2 hn)).2.2 _ k _ m rfl

/-! ## The honeycomb and the triangular lattice -/

/-- The honeycomb is a part of the square grid, and each hexagon is two of its faces. -/
theorem not_both_cross_honeycomb (hM : 3 ≤ M) (hN : 1 ≤ N) (split : A ++ B ~ (honeycomb M N).edges)
    (h : (honeycomb M N).Joins A) : ¬(tri M N).Joins (B.map triPrimal) := by
  obtain ⟨⟨a, b⟩, hs, ⟨a', b'⟩, ht, path⟩ := h
  obtain ⟨rfl, -⟩ := (honeycomb_sources hN).1 hs
  obtain ⟨rfl, -⟩ := (honeycomb_targets hN).1 ht
  have edge := fun x y x' y' m => mem_honeycomb.1 (split.mem_iff.1 (mem_append_left B (show ((x, y),
    (x', y')) ∈ A from m)))
  obtain ⟨σ, bottom, top, rows, columns⟩ := shading (low := 1) (high := 2 * M - 2) path
    fun x y x' y' m => by have := edge _ _ _ _ m; omega
  have hexagon : ∀ x y, (x + y) % 2 = 0 → σ y x = σ (y + 1) x := fun x y _ => by
    simpa using rows x (y + 1) fun m => by have := (edge _ _ _ _ m).2; omega
  refine not_joins_of_colouring (fun v => σ v.1 (v.2 - 1)) (b := false) (fun (x, y) m => ?_) (fun (x, y) m => ?_)
    (forall_mem_map.2 fun ((x, y), (x', y')) m => ?_)
  · have := (tri_sources hM).1 m
    obtain rfl | rfl : x = 1 ∨ x = 1 + 1 := by omega
    · exact bottom _
    · exact (hexagon _ 1 (by omega)).symm.trans (bottom _)
  · have := (tri_targets hM).1 m
    have top := top (y - 1) (by omega) (by omega)
    obtain rfl | rfl : x = 2 * M - 2 ∨ x = 2 * M - 2 + 1 := by omega
    · exact top
    · exact (hexagon _ _ (by omega)).symm.trans top
  have free := not_mem_of_split split (nodup_honeycomb M N) m
  obtain ⟨_, ⟨i, j, even⟩ | ⟨i, j, _⟩⟩ := mem_honeycomb.1 (split.mem_iff.1 (mem_append_right _ m)) <;> subst x' y'
  · simpa [triPrimal, show x ≠ x + 1 by omega, show max x (x + 1) = x + 1 by omega] using
      (rows x y free).trans (hexagon x y even)
  · have across := columns x y (by omega) (by omega) free
    simp only [triPrimal, ne_eq, not_true, if_false, show min y (y + 1) = y by omega,
      show max y (y + 1) = y + 1 by omega]
    split <;> simp only [Int.add_sub_cancel]
    · exact across.trans (hexagon x y (by omega))
    · exact (hexagon _ y (by omega)).symm.trans across

theorem one_crosses_honeycomb (hM : 3 ≤ M) (hN : 1 ≤ N) (split : A ++ B ~ (honeycomb M N).edges)
    (h : ¬(tri M N).Joins (B.map triPrimal)) : (honeycomb M N).Joins A := Classical.byContradiction fun no =>
  let ⟨σ, left, right, σm⟩ := colouring h
  let ⟨g, gs, gt, gm⟩ := colouring no
  honeycomb_duality hM hN g σ gs gt left right fun e m =>
    (mem_append.1 (split.mem_iff.2 m)).imp (gm e) fun m => σm _ (mem_map_of_mem m)

theorem honeycombIsDual : HoneycombIsDual := fun M N _ _ w _ hM hN h =>
  h.dual triPrimal (perm_map_of_inverse _ triDual (nodup_tri M N) (nodup_honeycomb M N) triDual_mem triPrimal_mem)
    fun A B split result => by
      have := not_both_cross_honeycomb hM hN split; have := one_crosses_honeycomb hM hN split
      cases w <;> simp_all [Side.other]

/-! ## The square lattice -/

/-- The dual edge, as an edge of a square board with the two sizes exchanged. -/
def mirror : Point × Point → Point × Point := fun ((x, y), (_, y')) =>
  if y' = y then ((y, x), (y + 1, x)) else ((y + 1, x - 1), (y + 1, x))

theorem mirror_mem : ∀ e ∈ (square (M + 1) N).edges, mirror e ∈ (square (N + 1) M).edges ∧ mirror (mirror e) = e := by
  intro ((x, y), (x', y')) h
  obtain ⟨k, ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩⟩ := mem_square.1 h <;> simp only [mirror] <;>
    (repeat' split) <;> simp only [mem_square] <;> grind

theorem not_both_cross_square (hM : 1 ≤ M) (hN : 1 ≤ N) (split : A ++ B ~ (square (M + 1) N).edges)
    (h : (square (M + 1) N).Joins A) : ¬(square (N + 1) M).Joins (B.map mirror) := by
  obtain ⟨⟨a, b⟩, hs, ⟨a', b'⟩, ht, path⟩ := h
  obtain ⟨rfl, -⟩ := (square_sources (by omega)).1 hs
  obtain ⟨rfl, -⟩ := (square_targets (by omega)).1 ht
  obtain ⟨σ, bottom, top, rows, columns⟩ := shading (low := 0) (high := N) path
    fun x y x' y' m => by have := mem_square.1 (split.mem_iff.1 (mem_append_left _ m)); omega
  refine not_joins_of_colouring (fun v => σ (v.1 - 1) v.2) (b := false) (fun (x, y) m => ?_) (fun (x, y) m => ?_)
    (forall_mem_map.2 fun ((x, y), (x', y')) m => ?_)
  · obtain ⟨rfl, -⟩ := (square_sources (by omega)).1 m
    exact bottom y
  · obtain ⟨rfl, _⟩ := (square_targets (by omega)).1 m
    simpa using top y (by omega) (by omega)
  have free := not_mem_of_split split (nodup_square _ _) m
  obtain ⟨_, ⟨i, j⟩ | ⟨i, j⟩⟩ := mem_square.1 (split.mem_iff.1 (mem_append_right _ m)) <;> subst x' y'
  · simpa [mirror] using rows x y free
  · simpa [mirror, show y + 1 ≠ y by omega] using columns x y (by omega) (by omega) free

theorem one_crosses_square (hM : 1 ≤ M) (hN : 1 ≤ N) (split : A ++ B ~ (square (M + 1) N).edges)
    (h : ¬(square (N + 1) M).Joins (B.map mirror)) : (square (M + 1) N).Joins A := by
  obtain ⟨g, gs, gt, gm⟩ := colouring h
  refine (square_duality (by omega) hN).joins (fun f => if f.1 ≤ 0 then false else if N ≤ f.1 then true else
    !g (f.1 + 1, f.2)) (by grind) (by grind) fun ((x, y), (x', y')) m =>
      (mem_append.1 (split.mem_iff.2 m)).imp_right fun k => ?_
  have same := gm _ (mem_map_of_mem k)
  have inside := mem_square.1 m
  have gs := mt (gs (y, x)); have gt := mt (gt (y + 1, x))
  rw [square_sources (by omega)] at gs; rw [square_targets (by omega)] at gt
  clear gm split m k h
  simp only [mirror, squareDual] at same ⊢; grind

theorem squareIsDual : SquareIsDual := fun M N _ _ w _ hM hN h =>
  h.dual mirror (perm_map_of_inverse _ mirror (nodup_square _ _) (nodup_square _ _) mirror_mem mirror_mem)
    fun A B split result => by
      have := not_both_cross_square hN hM split; have := one_crosses_square hN hM split
      cases w <;> simp_all [Side.other]

/-- A win for the second player would be one for the other side as the second player, and an extra turn never hurts. -/
theorem firstWinsBridgit : FirstWinsBridgit := by
  intro N p first hN hp
  have steal := fun w h => WinsFrom.either (squareIsDual N N p p w w.other hN hN h) w.other
  rcases someoneWins _ (square (N + 1) N) p p first hp hp with h | h <;> cases first
  · exact h
  · exact steal maker h
  · exact steal breaker h
  · exact h

end Crossing
