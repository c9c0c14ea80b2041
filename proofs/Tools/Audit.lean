import Lean
import Proofs
/-! Fails unless every claim of `Statements.lean` has its theorem and its place in the docs, and every declaration
rests on the three standard axioms alone. A proof that is missing, or left to the compiler, is an axiom too. -/
open Lean

def standard : List Name := [``propext, ``Classical.choice, ``Quot.sound]

run_meta do
  let env ← getEnv
  let page ← IO.FS.readFile "../docs/proofs.md"
  let mut claims := 0
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless module == `Statements || module.getRoot == `Proofs do continue
    for constant in data.constants do
      for assumed in ← collectAxioms constant.name do
        unless standard.contains assumed do throwError "{constant.name} rests on the axiom {assumed}"
      unless module == `Statements && constant.type.isProp do continue
      let name := constant.name.getString!.decapitalize
      let some (.thmInfo proof) := env.find? (.str `Crossing name) | throwError "{constant.name} has no theorem {name}"
      unless proof.type == .const constant.name [] do throwError "{name} does not prove {constant.name}"
      unless page.contains s!"`{name}`" do throwError "docs/proofs.md does not list {name}"
      claims := claims + 1
  IO.println s!"{claims} claims are proved, with no axiom beyond {standard}"
