import Statements
import Proofs.Lists
/-! The edges and the terminals of the boards, as inequalities. -/
namespace Crossing
open List

theorem mem_box {w h : Nat} {x y : Int} : (x, y) ∈ box w h ↔ 1 ≤ x ∧ x ≤ w ∧ 1 ≤ y ∧ y ≤ h := by
  simp only [box, mem_flatMap, mem_map, mem_range, Prod.mk.injEq]
  exact ⟨fun ⟨_, _, _, _, _, _⟩ => by omega, fun _ => ⟨(y - 1).toNat, by omega, (x - 1).toNat, by omega⟩⟩

theorem nodup_box (w h) : (box w h).Nodup :=
  nodup_pairs _ nodup_range nodup_range fun _ _ _ _ e => by simp only [Prod.mk.injEq] at e; omega

theorem nodup_lattice {P S l r} (hP : P.Nodup) (hS : S.Nodup) : (lattice P S l r).edges.Nodup :=
  Pairwise.filter _ (nodup_pairs _ hP hS fun (_, _) (_, _) (_, _) (_, _) e =>
    by simp only [Prod.mk.injEq] at e ⊢; omega)

theorem nodup_tri (M N) : (tri M N).edges.Nodup := nodup_lattice (Pairwise.filter _ (nodup_box _ _)) (by decide)

theorem nodup_triTips (M N) : (triTips M N).edges.Nodup :=
  nodup_lattice (Pairwise.filter _ (nodup_box _ _)) (by decide)

theorem nodup_square (M N) : (square M N).edges.Nodup := nodup_lattice (nodup_box _ _) (by decide)

theorem nodup_honeycomb (M N) : (honeycomb M N).edges.Nodup :=
  Pairwise.filter _ (nodup_lattice (Pairwise.filter _ (pairwise_map.2 ((nodup_box _ _).imp (by grind)))) (by decide))

theorem mem_lattice {P S l r} {x y x' y' : Int} : ((x, y), (x', y')) ∈ (lattice P S l r).edges ↔
    (x, y) ∈ P ∧ (x', y') ∈ P ∧ (x' - x, y' - y) ∈ S ∧ ¬(x ≤ l ∧ x' ≤ l) ∧ ¬(r ≤ x ∧ r ≤ x') := by
  simp only [lattice, mem_filter, mem_flatMap, mem_map, decide_eq_true_eq]
  constructor
  · rintro ⟨⟨u, hu, ⟨a, b⟩, hd, e⟩, h1, h2⟩; cases e
    exact ⟨hu, h1, by rwa [show x + a - x = a by omega, show y + b - y = b by omega], h2⟩
  · rintro ⟨h1, h2, h3, h4⟩; exact ⟨⟨_, h1, _, h3, by simp; omega⟩, h2, h4⟩

theorem source_le {P S l r v} (h : v ∈ (lattice P S l r).sources) : v.1 ≤ l := by simpa using (mem_filter.1 h).2

theorem le_target {P S l r v} (h : v ∈ (lattice P S l r).targets) : r ≤ v.1 := by simpa using (mem_filter.1 h).2

variable {M N : Nat} {x y x' y' : Int}

theorem mem_square : ((x, y), (x', y')) ∈ (square M N).edges ↔
    (1 ≤ x ∧ 1 ≤ y ∧ x' ≤ M ∧ y' ≤ N ∧ 1 < x' ∧ x < M) ∧ (x' = x + 1 ∧ y' = y ∨ x' = x ∧ y' = y + 1) := by
  simp only [square, mem_lattice, mem_box, mem_cons, not_mem_nil, or_false, Prod.mk.injEq]
  grind

theorem square_sources (h : 2 ≤ M) : (x, y) ∈ (square M N).sources ↔ x = 1 ∧ 1 ≤ y ∧ y ≤ N := by
  simp only [square, lattice, mem_filter, mem_box, decide_eq_true_eq]; omega

theorem square_targets (h : 2 ≤ M) : (x, y) ∈ (square M N).targets ↔ x = M ∧ 1 ≤ y ∧ y ≤ N := by
  simp only [square, lattice, mem_filter, mem_box, decide_eq_true_eq]; omega

theorem mem_tri : ((x, y), (x', y')) ∈ (tri M N).edges ↔
    (1 ≤ x ∧ x < 2 * M ∧ 1 ≤ y ∧ y' ≤ N ∧ 1 ≤ x' ∧ x' < 2 * M ∧ (x + y) % 2 = 0 ∧
      (2 < x ∨ 2 < x') ∧ (x < 2 * M - 2 ∨ x' < 2 * M - 2)) ∧
    (x' = x + 2 ∧ y' = y ∨ x' = x - 1 ∧ y' = y + 1 ∨ x' = x + 1 ∧ y' = y + 1) := by
  simp only [tri, mem_lattice, mem_filter, mem_box, decide_eq_true_eq, mem_cons, not_mem_nil, or_false, Prod.mk.injEq]
  grind

theorem tri_sources (h : 3 ≤ M) : (x, y) ∈ (tri M N).sources ↔ 1 ≤ x ∧ x ≤ 2 ∧ 1 ≤ y ∧ y ≤ N ∧ (x + y) % 2 = 0 := by
  simp only [tri, lattice, mem_filter, mem_box, decide_eq_true_eq]; omega

theorem tri_targets (h : 3 ≤ M) :
    (x, y) ∈ (tri M N).targets ↔ 2 * M - 2 ≤ x ∧ x < 2 * M ∧ 1 ≤ y ∧ y ≤ N ∧ (x + y) % 2 = 0 := by
  simp only [tri, lattice, mem_filter, mem_box, decide_eq_true_eq]; omega

theorem mem_triTips (h : 2 ≤ M) : ((x, y), (x', y')) ∈ (triTips M N).edges ↔
    (1 ≤ x ∧ x < 2 * M ∧ 1 ≤ y ∧ y' ≤ N ∧ 1 ≤ x' ∧ x' < 2 * M ∧ (x + y) % 2 = 0) ∧
    (x' = x + 2 ∧ y' = y ∨ x' = x - 1 ∧ y' = y + 1 ∨ x' = x + 1 ∧ y' = y + 1) := by
  simp only [triTips, mem_lattice, mem_filter, mem_box, decide_eq_true_eq, mem_cons, not_mem_nil, or_false,
    Prod.mk.injEq]
  grind

theorem triTips_sources (h : 2 ≤ M) : (x, y) ∈ (triTips M N).sources ↔ x = 1 ∧ 1 ≤ y ∧ y ≤ N ∧ y % 2 = 1 := by
  simp only [triTips, lattice, mem_filter, mem_box, decide_eq_true_eq]; omega

theorem triTips_targets (h : 2 ≤ M) :
    (x, y) ∈ (triTips M N).targets ↔ x = 2 * M - 1 ∧ 1 ≤ y ∧ y ≤ N ∧ y % 2 = 1 := by
  simp only [triTips, lattice, mem_filter, mem_box, decide_eq_true_eq]; omega

theorem mem_wall : (x, y) ∈ (box (N + 1) (2 * M - 3)).map (fun v => (v.1 - 1, v.2 + 1)) ↔
    0 ≤ x ∧ x ≤ N ∧ 2 ≤ y ∧ y ≤ 2 * M - 2 := by
  simp only [mem_map, Prod.exists, mem_box, Prod.mk.injEq]
  exact ⟨fun ⟨_, _, _⟩ => by omega, fun _ => ⟨x + 1, y - 1, by omega⟩⟩

theorem mem_honeycomb : ((x, y), (x', y')) ∈ (honeycomb M N).edges ↔
    (0 ≤ x ∧ x < N ∧ 2 ≤ y ∧ y' ≤ 2 * M - 2) ∧
    (x' = x + 1 ∧ y' = y ∧ (x + y) % 2 = 0 ∨ x' = x ∧ y' = y + 1 ∧ 0 < x) := by
  simp only [honeycomb, mem_filter, mem_lattice, mem_wall, decide_eq_true_eq, mem_cons, not_mem_nil, or_false,
    Prod.mk.injEq]
  grind

theorem honeycomb_sources (h : 1 ≤ N) :
    (x, y) ∈ (honeycomb M N).sources ↔ x = 0 ∧ 2 ≤ y ∧ y ≤ 2 * M - 2 ∧ y % 2 = 0 := by
  simp only [honeycomb, lattice, mem_filter, mem_wall, decide_eq_true_eq]; omega

theorem honeycomb_targets (h : 1 ≤ N) :
    (x, y) ∈ (honeycomb M N).targets ↔ x = N ∧ 2 ≤ y ∧ y ≤ 2 * M - 2 ∧ (x + y) % 2 = 1 := by
  simp only [honeycomb, lattice, mem_filter, mem_wall, decide_eq_true_eq]; omega

end Crossing
