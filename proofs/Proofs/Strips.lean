import Proofs.Closure
/-! Each table defends a strip of its lattice, if that is too wide for a chain of brackets.

The height of a dart is the abscissa of its tail, plus an offset for its direction. It rises by a fixed gain at most
through a bracket. That gives the exact bound at every width, with no shortest path. -/
namespace Crossing
open List Side

def height (offset : Point → Int) (d : Dart) : Int := d.1.1 + offset (sub d.2 d.1)

/-- A table that closes, with the darts of its lattice and their heights. -/
structure Defence where
  table : Table
  closes : table.Closes
  IsDart : Dart → Prop
  offset : Point → Int
  gain : Nat
  positive : 0 < gain
  symm : ∀ d, IsDart d → IsDart (rev d)
  /-- A lone vertex fits a bracket. -/
  star : ∀ a, ∃ B, table.Br B ∧ ∀ b, IsDart (a, b) → (a, b) ∈ B
  rises : ∀ B ∈ table.brackets, ∀ f ∈ B, ∀ d ∈ B, d ≠ f → height offset d ≤ height offset (rev f) + gain
  left : ∀ lo hi a b, IsDart (a, b) → table.Gate lo hi false (a, b) → height offset (a, b) ≤ lo + gain
  right : ∀ lo hi a b, IsDart (a, b) → table.Gate lo hi true (b, a) → hi < height offset (a, b) + gain

/-- The components of the empty strip: the shores, and lone vertices. -/
def lone (lo hi : Int) (v : Point) : Label Point :=
  if v.1 ≤ lo then .inr false else if hi ≤ v.1 then .inr true else .inl v

/-- The dart of an edge that points up, or else right. -/
def upward (d : Dart) : Dart := if d.1.2 < d.2.2 ∨ d.1.2 = d.2.2 ∧ d.1.1 < d.2.1 then d else rev d

namespace Defence
variable (D : Defence) {F : Dart → Prop} {lo hi : Int} {a : Nat}

theorem chain_height (darts : ∀ d, F d → D.IsDart d) {n d} (h : (D.closes.family lo hi).Chain F n d) :
    D.IsDart d ∧ height D.offset d ≤ lo + (D.gain * n : Nat) := by
  induction h with
  | gate f g => exact ⟨darts _ f, by simpa using D.left lo hi _ _ (darts _ f) g⟩
  | bracket _ hB entry exit ne free _ _ ih =>
    obtain ⟨B, hB, t, -, rfl⟩ := hB
    obtain ⟨f, hf, h⟩ := mem_map.1 entry
    obtain ⟨d, hd, k⟩ := mem_map.1 exit
    cases h; cases k
    refine ⟨darts _ free, ?_⟩
    have step := D.rises B hB f hf d hd fun h => ne (h ▸ rfl)
    have ih := ih.2
    simp only [height, Table.dir_shift, rev, Nat.mul_succ] at step ih ⊢
    simp only [add] at ih ⊢; omega

/-- No chain of `a` darts crosses a wide strip. -/
theorem far (darts : ∀ d, F d → D.IsDart d) (wide : lo + (D.gain * (a + 1) : Nat) ≤ hi) (n u v) (short : n ≤ a)
    (h : (D.closes.family lo hi).Chain F n (u, v)) : ¬D.table.Gate lo hi true (v, u) := fun gate => by
  obtain ⟨dart, low⟩ := D.chain_height darts h
  have := D.right lo hi u v dart gate
  have := Nat.mul_le_mul_left D.gain short
  rw [Nat.mul_succ] at wide; omega

theorem lone_secure (darts : ∀ d, F d → D.IsDart d) (apart : lo < hi) :
    (D.closes.family lo hi).Secure F (lone lo hi) where
  shores s x := by cases s <;> simp only [Table.Closes.family, level, lone] <;> grind
  rooted s a b _ h _ := .inl (by cases s <;> simp only [level, lone] at h ⊢ <;> grind)
  floating k :=
    let ⟨B, hB, h⟩ := D.star k
    ⟨B, hB, fun a b f e _ => by obtain rfl : a = k := (by grind [lone]); exact h b (darts _ f)⟩

theorem darts_of_lay {lay : Dart → Dart} {E : Dart → Prop} (h : ∀ e, E e → D.IsDart (lay e)) (d) :
    Darts lay E d → D.IsDart d
  | ⟨e, m, .inl l⟩ => l ▸ h e m
  | ⟨e, m, .inr l⟩ => D.symm (d.2, d.1) (l ▸ h e m)

/-- The defender holds an empty board that is laid on a wide strip, if the attacker cannot win without crossing. -/
theorem holds {G : Board Point} {w : Side} (hn : G.edges.Nodup) (wide : lo + (D.gain * (a + 1) : Nat) ≤ hi)
    (lay back : Dart → Dart) (laid : ∀ e ∈ G.edges, D.IsDart (lay e) ∧ back (lay e) = e ∧ back (rev (lay e)) = e)
    (finish : ∀ made lost (σ : Point → Bool), (∀ x, x.1 ≤ lo → σ x = false) → (∀ x, hi ≤ x.1 → σ x = true) →
      (∀ e ∈ lost, σ (lay e).1 = σ (lay e).2) → Tracks G w [] made lost → (G.Joins made ↔ w = maker)) :
    Holds G w a D.table.reply 0 :=
  brackets_hold (T := D.closes.family lo hi) hn lay back (fun e m => (laid e m).2)
    (D.far (D.darts_of_lay fun e m => (laid e m).1) wide) [] (lone lo hi)
    (D.lone_secure (D.darts_of_lay fun e m => (laid e m.1).1) (by have := D.positive; rw [Nat.mul_succ] at wide; omega))
    fun made lost σ h _ => finish made lost σ (fun x k => h false x (show x.1 - lo ≤ 0 by omega))
      fun x k => h true x (show hi - x.1 ≤ 0 by omega)

/-- Breaker defends the board itself. -/
theorem breaker_holds {G : Board Point} (hn : G.edges.Nodup) (wide : lo + (D.gain * (a + 1) : Nat) ≤ hi)
    (sources : ∀ v ∈ G.sources, v.1 ≤ lo) (targets : ∀ v ∈ G.targets, hi ≤ v.1)
    (darts : ∀ e ∈ G.edges, D.IsDart e ∧ (e.1.2 < e.2.2 ∨ e.1.2 = e.2.2 ∧ e.1.1 < e.2.1)) :
    Holds G breaker a D.table.reply 0 :=
  D.holds hn wide id upward
    (fun e m => ⟨(darts e m).1, if_pos (darts e m).2, if_neg (by have := (darts e m).2; simp only [rev, id]; omega)⟩)
    fun _ _ σ left right same tracks => iff_of_false (not_joins_of_colouring σ (fun v m => left v (sources v m))
      (fun v m => right v (targets v m)) fun e m => same e (tracks.2 rfl e m)) nofun

end Defence

/-! ## The three lattices -/

def HoneycombDart : Dart → Prop := fun ((x, y), (x', y')) => x' = x ∧ y' = y + 1 ∨ x' = x ∧ y' = y - 1 ∨
  x' = x + 1 ∧ y' = y ∧ (x + y) % 2 = 0 ∨ x' = x - 1 ∧ y' = y ∧ (x + y) % 2 = 1

def SquareDart : Dart → Prop := fun ((x, y), (x', y')) =>
  x' = x ∧ y' = y + 1 ∨ x' = x ∧ y' = y - 1 ∨ x' = x + 1 ∧ y' = y ∨ x' = x - 1 ∧ y' = y

def TriangularDart : Dart → Prop := fun ((x, y), (x', y')) => (x + y) % 2 = 0 ∧
  (x' = x + 2 ∧ y' = y ∨ x' = x - 2 ∧ y' = y ∨ x' = x - 1 ∧ y' = y + 1 ∨ x' = x + 1 ∧ y' = y + 1 ∨
    x' = x - 1 ∧ y' = y - 1 ∨ x' = x + 1 ∧ y' = y - 1)

/-- 1 for east and south, 0 for north, and -1 for west. -/
def squareOffset (d : Point) : Int := if d.2 = 1 then 0 else if d.1 = -1 then -1 else 1

/-- 2 for east, -1 for north-west, -3 for west, and 1 for the rest. -/
def triangularOffset (d : Point) : Int :=
  if d.1 = 2 then 2 else if d.1 = -2 then -3 else if d.1 = -1 ∧ d.2 = 1 then -1 else 1

/-- Proves that a dart is in a given bracket. -/
macro "find_dart" : tactic => `(tactic| (
  simp only [map, shift, add, mem_cons, not_mem_nil, or_false, Prod.mk.injEq]
  grind [HoneycombDart, SquareDart, TriangularDart]))

/-- Bounds the height of a gate, by trying each direction. -/
macro "bound_gates" : tactic => `(tactic| (
  intro lo hi (x, y) (x', y') dart gate
  simp [Table.Gate, level, honeycombTable, squareTable, triangularTable, sub] at gate
  simp only [HoneycombDart, SquareDart, TriangularDart] at dart
  simp only [height, squareOffset, triangularOffset, sub]
  grind))

def honeycombDefence : Defence where
  table := honeycombTable
  closes := honeycomb_closes
  IsDart := HoneycombDart
  offset := squareOffset
  gain := 1
  positive := by decide
  symm := by grind [HoneycombDart, rev]
  star := fun (x, y) => by
    by_cases e : (x + y) % 2 = 0
    · exact ⟨_, ⟨_, .tail _ (.head _), (x + 1, y - 1), fun _ => by simp only; omega, rfl⟩, fun (_, _) _ => by find_dart⟩
    · exact ⟨_, ⟨_, .head _, (x, y - 1), fun _ => by simp only; omega, rfl⟩, fun (_, _) _ => by find_dart⟩
  rises := by decide +kernel
  left := by bound_gates
  right := by bound_gates

def squareDefence : Defence where
  table := squareTable
  closes := square_closes
  IsDart := SquareDart
  offset := squareOffset
  gain := 1
  positive := by decide
  symm := by grind [SquareDart, rev]
  star := fun (x, y) => ⟨_, ⟨_, .head _, (x, y), nofun, rfl⟩, fun (_, _) _ => by find_dart⟩
  rises := by decide +kernel
  left := by bound_gates
  right := by bound_gates

def triangularDefence : Defence where
  table := triangularTable
  closes := triangular_closes
  IsDart := TriangularDart
  offset := triangularOffset
  gain := 2
  positive := by decide
  symm := by grind [TriangularDart, rev]
  star := fun (x, y) =>
    ⟨_, ⟨_, .head _, (x, y + (x + y) % 2), fun _ => by simp only; omega, rfl⟩, fun (_, _) _ => by find_dart⟩
  rises := by decide +kernel
  left := by bound_gates
  right := by bound_gates

end Crossing
