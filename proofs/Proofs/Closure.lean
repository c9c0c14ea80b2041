import Proofs.Data
/-! The kernel tries every join and every gate of each table. -/
namespace Crossing

theorem honeycomb_closes : honeycombTable.Closes := ⟨by decide +kernel, by decide +kernel, by decide +kernel⟩

theorem square_closes : squareTable.Closes := ⟨by decide +kernel, by decide +kernel, by decide +kernel⟩

theorem triangular_closes : triangularTable.Closes := ⟨by decide +kernel, by decide +kernel, by decide +kernel⟩

/-- The paper's Lemma 3.1 lacks a bracket. -/
theorem paper_joins_fail : paperHoneycombTable.joinsClose = false := by decide +kernel

/-- Its Lemma 4.3 lacks a gate. -/
theorem paper_gates_fail : paperTriangularTable.gatesClose = false := by decide +kernel

end Crossing
