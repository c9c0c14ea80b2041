import Proofs.Evaluate
/-! Small games that show the definitions at work, and that the hypotheses are needed. -/
namespace Crossing
open Side

/-- Proves a winner by brute force. -/
macro "evaluate" : tactic => `(tactic| exact (wins_iff (by omega) (by omega)).2 (by decide +kernel))

/-! One size below each bound, the other side wins. -/

theorem low_tri : Wins (tri 3 1) 1 1 breaker maker := by evaluate
theorem narrow_tri : Wins (tri 3 2) 1 4 maker maker := by evaluate
theorem narrow_tri_of_forests : Wins (tri 3 2) 1 2 maker maker := by evaluate
theorem low_square : Wins (square 4 1) 2 1 breaker maker := by evaluate
theorem narrow_square : Wins (square 2 2) 1 2 maker maker := by evaluate
theorem low_triTips : Wins (triTips 3 1) 1 1 breaker maker := by evaluate
theorem narrow_triTips : Wins (triTips 2 2) 1 4 maker maker := by evaluate
theorem low_honeycomb : Wins (honeycomb 3 1) 1 1 maker breaker := by evaluate
theorem narrow_honeycomb : Wins (honeycomb 3 2) 4 1 breaker breaker := by evaluate

/-- On `tri-tips` Maker has to start. -/
theorem triTips_second : Wins (triTips 3 2) 1 1 breaker breaker := by evaluate

/-- The forest criterion is false unless each set of terminals is merged: these are two paths, one between the sources
and one between the targets, and Maker wins. -/
theorem unmerged_forests : Wins (⟨[(1, 0), (2, 0), (0, 3), (0, 4)], [1, 2], [3, 4]⟩ : Board Nat) 1 1 maker maker := by
  evaluate

end Crossing
