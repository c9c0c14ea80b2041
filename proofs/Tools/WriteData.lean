/-! Prints `Proofs/Data.lean` from the files of brackets that the engine runs. `docs/brackets.md` has their format. -/

def folder : System.FilePath := "../crates/game/src/model/lattice/brackets/tables"

def fail {α} (reason : String) : IO α := throw (.userError reason)

def number (word : String) : IO Int := word.toInt?.elim (fail s!"{word} is no number") pure

def step (lattice direction : String) : IO (Int × Int) := do
  let steps : List (String × Int × Int) := if lattice = "triangular"
    then [("E", 2, 0), ("W", -2, 0), ("NE", 1, 1), ("NW", -1, 1), ("SE", 1, -1), ("SW", -1, -1)]
    else [("E", 1, 0), ("W", -1, 0), ("N", 0, 1), ("S", 0, -1)]
  (steps.lookup direction).elim (fail s!"the {lattice} lattice has no direction {direction}") pure

/-- `X,Y:DIRECTION`, or `DIRECTION` from the origin. -/
def dart (lattice word : String) : IO String := do
  let [x, y, direction] := ((if word.contains ':' then word else "0,0:" ++ word).replace ":" ",").splitOn ","
    | fail s!"{word} is no dart"
  let (x, y, dx, dy) := (← number x, ← number y, ← step lattice direction)
  return s!"(({x},{y}),({x + dx},{y + dy}))"

/-- `LEVEL:DIRECTION`. -/
def gate (lattice shore word : String) : IO String := do
  let (some side, [level, direction]) := ([("left", false), ("right", true)].lookup shore, word.splitOn ":")
    | fail s!"{shore} {word} is no gate"
  return s!"({side}, {← number level}, {← step lattice direction})"

def list (items : List String) : String := "[" ++ ", ".intercalate items ++ "]"

def table (name file : String) : IO String := do
  let mut (lattice, reply) := ("", "")
  let mut (brackets, gates) : List String × List String := ([], [])
  for line in ← IO.FS.lines (folder / file) do
    match ((line.splitOn "#").headD "").splitOn.filter (· ≠ "") with
    | [] | ["shannon-brackets", "1"] | "name" :: _ => pure ()
    | ["lattice", word] => lattice := word
    | ["reply", word] => reply := toString (← number word)
    | "bracket" :: name :: darts => brackets := brackets ++ [s!"/- {name} -/ {list (← darts.mapM (dart lattice))}"]
    | "gate" :: shore :: words => gates := gates ++ (← words.mapM (gate lattice shore))
    | _ => fail s!"{file}: cannot read the line {line}"
  if lattice = "" ∨ reply = "" then fail s!"{file} must give its lattice and its reply"
  return s!"/-- `{file}`. -/
def {name} : Table where
  reply := {reply}
  even := {decide (lattice ≠ "square")}
  gates := {list gates}
  brackets := [
    {",\n    ".intercalate brackets}]
"

def main : IO Unit := do
  IO.println "import Proofs.Tables
/-! The engine's tables of brackets. `proofs/check --write` generates this file: do not edit it. -/
namespace Crossing
"
  for (name, file) in [("honeycombTable", "honeycomb.txt"), ("squareTable", "square.txt"),
      ("triangularTable", "triangular.txt"), ("paperHoneycombTable", "paper-honeycomb.txt"),
      ("paperTriangularTable", "paper-triangular.txt")] do
    IO.println (← table name file)
  IO.println "end Crossing"
