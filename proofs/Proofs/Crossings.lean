import Proofs.Strips
import Proofs.Duality
/-! The crossing theorems, for all sizes and biases. Breaker defends the board itself, and Maker its dual. -/
namespace Crossing
open List Side
variable {M N a : Nat}

theorem Defence.maker_holds (D : Defence) {G : Board Point} {dual lo hi} (hn : G.edges.Nodup)
    (cuts : G.CutsCross dual lo hi) (wide : lo + (D.gain * (a + 1) : Nat) ≤ hi) (back : Dart → Dart)
    (laid : ∀ e ∈ G.edges, D.IsDart (dual e) ∧ back (dual e) = e ∧ back (rev (dual e)) = e) :
    Holds G maker a D.table.reply 0 :=
  D.holds hn wide dual back laid fun _ _ σ left right same tracks => iff_of_true
    (cuts.joins σ left right fun e m => ((tracks.1 rfl e m).resolve_left nofun).imp_right (same e)) rfl

theorem triDual_laid {x y x' y' : Int} (even : (x + y) % 2 = 0)
    (step : x' = x + 2 ∧ y' = y ∨ x' = x - 1 ∧ y' = y + 1 ∨ x' = x + 1 ∧ y' = y + 1) :
    let e := ((x, y), (x', y'))
    HoneycombDart (triDual e) ∧ triPrimal (triDual e) = e ∧ triPrimal (rev (triDual e)) = e := by
  rcases step with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> simp only [triDual] <;> (repeat' split) <;>
    simp only [HoneycombDart, triPrimal, rev] <;> grind

/-! ## Maker -/

theorem maker_holds_tri (hM : 3 ≤ M) (hN : a + 1 ≤ N) : Holds (tri M N) maker a 1 0 :=
  honeycombDefence.maker_holds (nodup_tri M N) (tri_duality hM (by omega)) (by simp only [honeycombDefence]; omega)
    triPrimal fun ((_, _), (_, _)) h => let ⟨_, step⟩ := mem_tri.1 h; triDual_laid (by omega) step

theorem maker_holds_square (hM : 2 ≤ M) (hN : a + 1 ≤ N) : Holds (square M N) maker a 2 0 :=
  squareDefence.maker_holds (nodup_square M N) (square_duality hM (by omega)) (by simp only [squareDefence]; omega)
    squarePrimal fun ((x, y), (x', y')) h => by
      obtain ⟨-, ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩⟩ := mem_square.1 h <;> simp only [squareDual] <;> (repeat' split) <;>
        simp only [squareDefence, SquareDart, squarePrimal, rev] <;> grind

theorem maker_holds_honeycomb (hN : 1 ≤ N) (hM : a + 3 ≤ M) : Holds (honeycomb M N) maker a 4 0 :=
  triangularDefence.maker_holds (nodup_honeycomb M N) (honeycomb_cutsCross (by omega) hN)
    (by simp only [triangularDefence]; omega) (triDual ∘ upward) fun ((x, y), (x', y')) h => by
      obtain ⟨m, undo⟩ := triPrimal_mem _ h
      generalize triPrimal _ = e at m undo
      obtain ⟨⟨u, v⟩, u', v'⟩ := e
      have := mem_tri.1 m
      refine ⟨by simp only [triangularDefence, TriangularDart]; grind, ?_, ?_⟩ <;> rw [← undo] <;>
        refine congrArg triDual ?_ <;> simp only [upward, rev] <;> grind

/-! ## Breaker -/

theorem breaker_holds_tri (hM : a + 3 ≤ M) : Holds (tri M N) breaker a 4 0 :=
  triangularDefence.breaker_holds (lo := 2) (hi := 2 * M - 2) (nodup_tri M N) (by simp only [triangularDefence]; omega)
    (fun _ => source_le) (fun _ => le_target) fun ((_, _), (_, _)) h => by
      have := mem_tri.1 h; simp only [triangularDefence, TriangularDart]; grind

theorem breaker_holds_triTips (hM : a + 2 ≤ M) : Holds (triTips M N) breaker a 4 0 :=
  triangularDefence.breaker_holds (lo := 1) (hi := 2 * M - 1) (nodup_triTips M N)
    (by simp only [triangularDefence]; omega) (fun _ => source_le) (fun _ => le_target) fun ((_, _), (_, _)) h => by
      have := (mem_triTips (by omega)).1 h; simp only [triangularDefence, TriangularDart]; grind

theorem breaker_holds_square (hM : a + 2 ≤ M) : Holds (square M N) breaker a 2 0 :=
  squareDefence.breaker_holds (lo := 1) (hi := M) (nodup_square M N) (by simp only [squareDefence]; omega)
    (fun _ => source_le) (fun _ => le_target) fun ((_, _), (_, _)) h => by
      have := mem_square.1 h; simp only [squareDefence, SquareDart]; grind

theorem breaker_holds_honeycomb (hN : a + 1 ≤ N) : Holds (honeycomb M N) breaker a 1 0 :=
  honeycombDefence.breaker_holds (lo := 0) (hi := N) (nodup_honeycomb M N) (by simp only [honeycombDefence]; omega)
    (fun (_, _) h => by have := (honeycomb_sources (by omega)).1 h; omega)
    (fun (_, _) h => by have := (honeycomb_targets (by omega)).1 h; omega) fun ((_, _), (_, _)) h => by
      have := mem_honeycomb.1 h; simp only [honeycombDefence, HoneycombDart]; grind

/-! ## The claims -/

theorem makerWinsTri : MakerWinsTri := fun _ _ p q first hM hq hp hN =>
  (maker_holds_tri hM hN).wins (p := p) (q := q) hq (show 1 * q ≤ p by omega) first

theorem breakerWinsTri : BreakerWinsTri := fun _ _ p q first hp hq hM =>
  (breaker_holds_tri hM).wins (p := p) (q := q) hp hq first

theorem makerWinsSquare : MakerWinsSquare := fun _ _ p q first hM hq hp hN =>
  (maker_holds_square hM hN).wins (p := p) (q := q) hq hp first

theorem breakerWinsSquare : BreakerWinsSquare := fun _ _ p q first hp hq hM =>
  (breaker_holds_square hM).wins (p := p) (q := q) hp hq first

theorem breakerWinsTriTips : BreakerWinsTriTips := fun _ _ p q first hp hq hM =>
  (breaker_holds_triTips hM).wins (p := p) (q := q) hp hq first

theorem makerWinsHoneycomb : MakerWinsHoneycomb := fun _ _ p q first hN hq hp hM =>
  (maker_holds_honeycomb hN hM).wins (p := p) (q := q) hq hp first

theorem breakerWinsHoneycomb : BreakerWinsHoneycomb := fun _ _ p q first hp hq hN =>
  (breaker_holds_honeycomb hN).wins (p := p) (q := q) hp (show 1 * p ≤ q by omega) first

theorem responseBounds : ResponseBounds := fun _ _ _ _ =>
  ⟨fun hM hN => (maker_holds_tri hM hN).responses, fun hM => (breaker_holds_tri hM).responses,
    fun hM hN => (maker_holds_square hM hN).responses, fun hM => (breaker_holds_square hM).responses,
    fun hM => (breaker_holds_triTips hM).responses, fun hN hM => (maker_holds_honeycomb hN hM).responses,
    fun hN => (breaker_holds_honeycomb hN).responses⟩

end Crossing
