import Proofs.Paths
/-! A path across a square grid parts the faces above it from those below. This is all that is needed of the Jordan
curve theorem. The face (y, x) lies between the rows y and y + 1, and the columns x and x + 1. -/
namespace Crossing
open List
variable {left low high : Int} {A : List (Point × Point)}

/-- `σ` shades the faces above a path that has come to `v`. It changes only across `A` and the ray up from `v`. -/
def Shaded (left low high : Int) (A : List (Point × Point)) (v : Point) : Prop := ∃ σ : Int → Int → Bool,
  (∀ x, σ low x = false) ∧ (∀ x, left ≤ x → σ high x = decide (x < v.1)) ∧
  (∀ x y, ((x, y), (x + 1, y)) ∉ A → σ (y - 1) x = σ y x) ∧
  ∀ x y, left < x → ((x, y), (x, y + 1)) ∉ A → (σ y (x - 1) ^^ σ y x) = decide (x = v.1 ∧ v.2 ≤ y)

/-- A step along a row, in either direction, flips the faces above it. -/
theorem Shaded.along_row {a b u v : Int} (m : ((a, b), (a + 1, b)) ∈ A) (row : low < b ∧ b ≤ high)
    (ends : u = a ∧ v = a + 1 ∨ u = a + 1 ∧ v = a) : Shaded left low high A (u, b) → Shaded left low high A (v, b) := by
  intro ⟨σ, bottom, top, rows, columns⟩
  refine ⟨fun y x => σ y x ^^ decide (x = a ∧ b ≤ y), fun x => ?_, fun x h => ?_, fun x y h => ?_, fun x y l h => ?_⟩
  · simp only [bottom, Bool.false_xor, decide_eq_false_iff_not]; omega
  · simp only [top x h]; clear bottom top rows columns; grind
  · have : ¬(x = a ∧ y = b) := fun ⟨i, j⟩ => h (i ▸ j ▸ m)
    simp only [rows x y h, Bool.xor_right_inj, decide_eq_decide]; omega
  · have := columns x y l h
    clear bottom top rows columns h m; revert this; simp only
    cases σ y (x - 1) <;> cases σ y x <;> grind

/-- A step along a column changes nothing. -/
theorem Shaded.along_column {a b u v : Int} (m : ((a, b), (a, b + 1)) ∈ A)
    (ends : u = b ∧ v = b + 1 ∨ u = b + 1 ∧ v = b) : Shaded left low high A (a, u) → Shaded left low high A (a, v) :=
  fun ⟨σ, bottom, top, rows, columns⟩ => ⟨σ, bottom, top, rows, fun x y l h => by
    have : ¬(x = a ∧ y = b) := fun ⟨i, j⟩ => h (i ▸ j ▸ m)
    simp only [columns x y l h, decide_eq_decide]; omega⟩

theorem shading {right start finish : Int} (path : Linked A (left, start) (right, finish))
    (grid : ∀ x y x' y', ((x, y), (x', y')) ∈ A → x' = x + 1 ∧ y' = y ∧ low < y ∧ y ≤ high ∨ x' = x ∧ y' = y + 1) :
    ∃ σ : Int → Int → Bool, (∀ x, σ low x = false) ∧ (∀ x, left ≤ x → x < right → σ high x = true) ∧
      (∀ x y, ((x, y), (x + 1, y)) ∉ A → σ (y - 1) x = σ y x) ∧
      ∀ x y, left < x → x < right → ((x, y), (x, y + 1)) ∉ A → σ y (x - 1) = σ y x := by
  have step : ∀ e ∈ A, Shaded left low high A e.1 = Shaded left low high A e.2 := fun ((x, y), (x', y')) m => by
    obtain ⟨rfl, rfl, row⟩ | ⟨rfl, rfl⟩ := grid _ _ _ _ m
    · exact propext ⟨.along_row m row (by simp), .along_row m row (by simp)⟩
    · exact propext ⟨.along_column m (by simp), .along_column m (by simp)⟩
  have first : Shaded left low high A (left, start) := ⟨fun _ _ => false, by simp +contextual; omega⟩
  obtain ⟨σ, bottom, top, rows, columns⟩ := path.colour _ step ▸ first
  exact ⟨σ, bottom, fun x l r => by simpa [r] using top x l, rows,
    fun x y l r free => by simpa [Int.ne_of_lt r] using columns x y l free⟩

end Crossing
