import Lean.Data.Json
import Proofs.Evaluate
/-! Compares the definitions of `Statements.lean` with the program whose path is the argument: the boards with
`shannon convert`, and the game, the box criterion and the count of blocks with `shannon solve`. -/
open Crossing Lean

def fail {α} (reason : String) : IO α := throw (.userError reason)

def ask (shannon : String) (args : Array String) : IO Json := do
  .ofExcept (Json.parse (← IO.Process.run { cmd := shannon, args }))

/-- Each family at every M from its least to `most`, and every N up to `most`. -/
def boards (most : Nat) : List (String × Board Point) :=
  [("square", 2, square), ("tri", 3, tri), ("tri-tips", 2, triTips), ("honeycomb", 3, honeycomb)].flatMap
    fun (family, least, board) => (List.range' least (most + 1 - least)).flatMap fun M =>
      (List.range' 1 most).map fun N => (s!"{family}:{M}x{N}", board M N)

def vertexName (v : Point) : String := s!"x{v.1}y{v.2}"

def edgeName (u v : String) : String := if u ≤ v then s!"{u}--{v}" else s!"{v}--{u}"

def compareBoard (shannon name : String) (G : Board Point) : IO Unit := do
  let json ← ask shannon #["convert", name, "--to", "json"]
  let terminals key := (json.getObjValD "graph").getObjValAs? (List String) key
  let edges := do (← json.getObjValAs? (List Json) "edges").mapM fun edge =>
    return edgeName (← edge.getObjValAs? String "source") (← edge.getObjValAs? String "target")
  for (what, theirs, ours) in [("sources", terminals "sources", G.sources.map vertexName),
      ("targets", terminals "targets", G.targets.map vertexName),
      ("edges", edges, G.edges.map fun (u, v) => edgeName (vertexName u) (vertexName v))] do
    if (← .ofExcept theirs).mergeSort != ours.mergeSort then fail s!"the {what} of {name} differ"

def sideName : Side → String | .maker => "maker" | .breaker => "breaker"

/-- Compares the winners at every bias up to (`most`, `most`) and for both starters, and counts the games. -/
def compareGames (shannon name : String) (most : Nat) (ours : Nat → Nat → Side → Side) : IO Nat := do
  let mut count := 0
  for p in 1...=most do for q in 1...=most do for first in [Side.maker, .breaker] do
    let args := #["solve", name, "--bias", s!"{p},{q}", "--first", sideName first, "--json"]
    let theirs ← .ofExcept ((← ask shannon args).getObjValAs? String "winner")
    if theirs != sideName (ours p q first) then fail s!"the winners differ: {" ".intercalate args.toList}"
    count := count + 1
  return count

/-- The winner of `box:NxK`, by the criterion of `BoxLemma`. -/
def boxWinner (N K p q : Nat) (first : Side) : Side :=
  let sizes := (List.replicate N K).drop (if first = .maker then p else 0)
  if ∃ t < N, p * t + 1 ≤ sizes.length ∧ excess q p (sizes.take (p * t + 1)) ≤ q + q * t then .breaker else .maker

/-- The reason for a win on a strip gives the number of blocks. -/
def compareBlocks (shannon name : String) (K : Nat) : IO Nat := do
  let biases := [(2, 2), (2, 3), (3, 3), (3, 4), (3, 5)]
  for (p, q) in biases do
    let answer ← IO.Process.run { cmd := shannon, args := #["solve", name, "--bias", s!"{p},{q}"] }
    unless answer.contains s!" {enoughBlocks p q 2 K} disjoint blocks" do
      fail s!"the blocks of {name} differ at {p},{q}"
  return biases.length

def main (args : List String) : IO Unit := do
  let [shannon] := args | fail "give the path of shannon"
  let sizes := boards 8
  for (name, G) in sizes do compareBoard shannon name G
  let games ← (sizes.filter (·.2.edges.length ≤ 9)).mapM fun (name, G) => compareGames shannon name 3 (winner G)
  let boxes ← [(1, 2), (3, 2), (4, 3), (5, 6), (8, 5), (9, 4), (13, 9), (30, 7)].mapM fun (N, K) =>
    compareGames shannon s!"box:{N}x{K}" 4 (boxWinner N K)
  let blocks ← [("tri:6xinf", 7), ("tri:8xinf", 11), ("square:5xinf", 13)].mapM (compareBlocks shannon).uncurry
  IO.println s!"{sizes.length} boards, {games.sum} games, {boxes.sum} box games and {blocks.sum} counts of blocks agree"
