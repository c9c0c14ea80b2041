import Proofs.Strategy
/-! A finite table, shifted over the plane, is a family of brackets once a few Boolean checks pass. -/
namespace Crossing
open List Side

abbrev Dart := Point × Point
def add (u t : Point) : Point := (u.1 + t.1, u.2 + t.2)
def sub (u t : Point) : Point := (u.1 - t.1, u.2 - t.2)
def shift (t : Point) (d : Dart) : Dart := (add d.1 t, add d.2 t)
def rev (d : Dart) : Dart := (d.2, d.1)
/-- The distance from a shore, where these are x ≤ `lo` and x ≥ `hi`. -/
def level (lo hi : Int) (s : Bool) (u : Point) : Int := if s then hi - u.1 else u.1 - lo

structure Table where
  reply : Nat
  /-- Whether shifts must have an even sum. -/
  even : Bool
  brackets : List (List Dart)
  /-- The shore, the level of the tail, and the direction. -/
  gates : List (Bool × Int × Point)

namespace Table
variable (T : Table)

/-- The shift maps the lattice onto itself. -/
abbrev Ok (t : Point) : Prop := T.even = true → (t.1 + t.2) % 2 = 0

/-- A bracket of the table, after such a shift. -/
def Br (B : List Dart) : Prop := ∃ A ∈ T.brackets, ∃ t, T.Ok t ∧ B = A.map (shift t)

abbrev Gate (lo hi : Int) (s : Bool) (d : Dart) : Prop :=
  level lo hi s d.1 ≤ 0 ∨ (s, level lo hi s d.1, sub d.2 d.1) ∈ T.gates

/-! ## The finite checks -/

/-- The placed brackets that hold a dart. -/
def placed (d : Dart) : List (List Dart) := T.brackets.flatMap fun B =>
  (B.filter fun f => shift (sub d.1 f.1) f = d ∧ T.Ok (sub d.1 f.1)).map fun f => B.map (shift (sub d.1 f.1))

/-- The ways to keep one of each two opposite darts. -/
def choices : List Dart → List (List Dart)
  | [] => [[]]
  | d :: L => (choices L).flatMap fun C =>
    if d ∈ C then [C] else if rev d ∈ C then [C, d :: C.filter (· ≠ rev d)] else [d :: C]

/-- Whether one bracket and a reply cover the darts. -/
def covers (C : List Dart) : Bool :=
  C.length ≤ T.reply || C.any fun d => (T.placed d).any fun B => (C.filter (· ∉ B)).length ≤ T.reply

/-- For each way to join two brackets by an edge, the darts that may be open. -/
def joinCases : List (List Dart) := T.brackets.flatMap fun A => A.flatMap fun e =>
  (T.placed (rev e)).flatMap fun B => choices ((A ++ B).filter fun d => d.2 ≠ e.1 ∧ d.2 ≠ e.2)

def joinsClose : Bool := T.joinCases.all T.covers

/-- A gate lies at a level from -1 to 2, so these cases serve every width. -/
def gatesClose : Bool := T.brackets.all fun B => B.all fun f => [false, true].all fun s => [-1, 0, 1, 2].all fun l =>
  let lo := f.2.1 - l; let hi := f.2.1 + l
  !decide (T.Gate lo hi s (rev f) ∧ 0 < level lo hi s f.1) ||
    (B.filter fun d => d.2 ≠ f.2 ∧ 0 < level lo hi s d.2 ∧ ¬T.Gate lo hi s d).length ≤ T.reply

abbrev Small : Prop := (∀ g ∈ T.gates, g.2.1 ≤ 2) ∧
  ∀ B ∈ T.brackets, B.length ≤ T.reply + 2 ∧ ∀ f ∈ B, f.1.1 ≤ f.2.1 + 2 ∧ f.2.1 ≤ f.1.1 + 2

structure Closes : Prop where
  joins : T.joinsClose = true
  gates : T.gatesClose = true
  small : T.Small

/-! ## They are enough -/

variable {T}

theorem shift_shift (s t : Point) (d : Dart) : shift t (shift s d) = shift (add s t) d := by
  simp [shift, add, Int.add_assoc]

theorem dir_shift (t u v : Point) : sub (add v t) (add u t) = sub v u := by simp [sub, add]; omega

theorem Br.shift {B t} (h : T.Br B) (ht : T.Ok t) : T.Br (B.map (shift t)) :=
  let ⟨A, hA, s, hs, e⟩ := h
  ⟨A, hA, add s t, fun h => by have := hs h; have := ht h; simp only [add]; omega, by simp [e, shift_shift]⟩

theorem mem_placed {B d} : B ∈ T.placed d ↔ T.Br B ∧ d ∈ B := by
  simp only [placed, mem_flatMap, mem_map, mem_filter, decide_eq_true_eq]
  constructor
  · rintro ⟨A, hA, f, ⟨hf, e, ok⟩, rfl⟩; exact ⟨⟨A, hA, _, ok, rfl⟩, mem_map.2 ⟨f, hf, e⟩⟩
  · rintro ⟨⟨A, hA, t, ok, rfl⟩, h⟩
    obtain ⟨f, hf, rfl⟩ := mem_map.1 h
    have : sub (shift t f).1 f.1 = t := by ext <;> simp only [sub, shift, add] <;> omega
    exact ⟨A, hA, f, by rw [this]; exact ⟨hf, rfl, ok⟩, by rw [this]⟩

theorem choices_complete (O : Dart → Prop) (h : ∀ d, O d → ¬O (rev d)) (L : List Dart) :
    ∃ C ∈ choices L, ∀ d ∈ L, O d → d ∈ C := by
  induction L with
  | nil => simp [choices]
  | cons d L ih =>
    obtain ⟨C, hC, k⟩ := ih
    suffices ∃ E ∈ (if d ∈ C then [C] else if rev d ∈ C then [C, d :: C.filter (· ≠ rev d)] else [d :: C]),
        ∀ x ∈ d :: L, O x → x ∈ E from let ⟨E, a, b⟩ := this; ⟨E, mem_flatMap.2 ⟨C, hC, a⟩, b⟩
    split
    · exact ⟨C, by simp, by grind⟩
    split
    · by_cases o : O d
      · exact ⟨d :: C.filter (· ≠ rev d), by simp, by have := h d o; grind⟩
      · exact ⟨C, by simp, by grind⟩
    · exact ⟨d :: C, by simp, by grind⟩

theorem joins_sound (hj : T.joinsClose = true) (A B : List Dart) (a b : Point) (hA : T.Br A) (hB : T.Br B)
    (ha : (a, b) ∈ A) (hb : (b, a) ∈ B) (O : Dart → Prop)
    (hO : ∀ d, O d → (d ∈ A ∨ d ∈ B) ∧ d.2 ≠ a ∧ d.2 ≠ b ∧ ¬O (d.2, d.1)) :
    ∃ C D : List Dart, T.Br C ∧ D.length ≤ T.reply ∧ ∀ d, O d → d ∈ C ∨ d ∈ D := by
  obtain ⟨A, hA, t, ok, rfl⟩ := hA
  obtain ⟨e, he, h⟩ := mem_map.1 ha
  cases h
  let n : Point := (-t.1, -t.2)
  have inv : ∀ d, shift n (shift t d) = d ∧ shift t (shift n d) = d := fun d => by
    constructor <;> ext <;> simp only [shift, add, n] <;> omega
  have hB' : B.map (shift n) ∈ T.placed (rev e) :=
    mem_placed.2 ⟨hB.shift fun h => by have := ok h; simp only [n]; omega, mem_map.2 ⟨_, hb, (inv (rev e)).1⟩⟩
  obtain ⟨C, hC, k⟩ := choices_complete (fun d => O (shift t d)) (fun d h => (hO _ h).2.2.2)
    ((A ++ B.map (shift n)).filter fun d => d.2 ≠ e.1 ∧ d.2 ≠ e.2)
  have all : ∀ d, O d → ∃ x ∈ C, shift t x = d := fun d o => by
    obtain ⟨x, rfl⟩ : ∃ x, shift t x = d := ⟨_, (inv d).2⟩
    obtain ⟨m, n1, n2, _⟩ := hO _ o
    refine ⟨x, k x (mem_filter.2 ⟨mem_append.2 (m.imp (fun m => ?_) fun m => mem_map.2 ⟨_, m, (inv x).1⟩), ?_⟩) o, rfl⟩
    · obtain ⟨y, hy, h⟩ := mem_map.1 m
      rwa [← (inv x).1, ← h, (inv y).1]
    · exact decide_eq_true ⟨fun h => n1 (congrArg (add · t) h), fun h => n2 (congrArg (add · t) h)⟩
  have := all_eq_true.1 hj C (mem_flatMap.2 ⟨A, hA, mem_flatMap.2 ⟨e, he, mem_flatMap.2 ⟨_, hB', hC⟩⟩⟩)
  simp only [covers, Bool.or_eq_true, decide_eq_true_eq, any_eq_true] at this
  rcases this with h | ⟨_, _, E, hE, h⟩
  · exact ⟨B, C.map (shift t), hB, by simpa, fun d o => .inr (mem_map.2 (all d o))⟩
  · refine ⟨E.map (shift t), (C.filter (· ∉ E)).map (shift t), (mem_placed.1 hE).1.shift ok, by rwa [length_map],
      fun d o => ?_⟩
    obtain ⟨x, hx, rfl⟩ := all d o
    by_cases m : x ∈ E
    · exact .inl (mem_map_of_mem m)
    · exact .inr (mem_map_of_mem (by simp [hx, m]))

theorem gates_sound (hg : T.gatesClose = true) (hs : T.Small) (lo hi : Int) (s : Bool) (B : List Dart) (a b : Point)
    (hB : T.Br B) (g : T.Gate lo hi s (a, b)) (hb : (b, a) ∈ B) (inner : ¬level lo hi s b ≤ 0) :
    ∃ D : List Dart, D.length ≤ T.reply ∧ ∀ d ∈ B, d.2 ≠ a → ¬level lo hi s d.2 ≤ 0 → T.Gate lo hi s d ∨ d ∈ D := by
  obtain ⟨B, hB, t, -, rfl⟩ := hB
  obtain ⟨f, hf, h⟩ := mem_map.1 hb
  cases h
  generalize hl : level lo hi s (add f.2 t) = l
  have lev : ∀ u, level lo hi s (add u t) = level (f.2.1 - l) (f.2.1 + l) s u := fun u => by
    cases s <;> simp [level, add] at hl ⊢ <;> omega
  have gate : ∀ d, T.Gate lo hi s (shift t d) ↔ T.Gate (f.2.1 - l) (f.2.1 + l) s d := fun d => by
    simp only [Gate, shift, lev, dir_shift]
  have range : l ∈ [-1, 0, 1, 2] := by
    have : l ≤ 2 := hl ▸ g.elim (fun h => Int.le_trans h (by decide)) (hs.1 _)
    have := (hs.2 B hB).2 f hf
    cases s <;> simp [level, add] at hl inner ⊢ <;> omega
  have := all_eq_true.1 (all_eq_true.1 (all_eq_true.1 (all_eq_true.1 hg B hB) f hf) s (by cases s <;> simp)) l range
  simp only [Bool.or_eq_true, Bool.not_eq_true', decide_eq_false_iff_not, decide_eq_true_eq] at this
  have := this.resolve_left fun h => h ⟨(gate (rev f)).1 g, by rw [← lev]; omega⟩
  refine ⟨map (shift t) _, by rw [length_map]; exact this, forall_mem_map.2 fun d hd n1 n2 => ?_⟩
  refine Classical.or_iff_not_imp_left.2 fun k => mem_map_of_mem (mem_filter.2 ⟨hd, decide_eq_true ?_⟩)
  exact ⟨fun h => n1 (congrArg (add · t) h), by rw [← lev]; exact Int.not_le.1 n2, fun h => k ((gate d).2 h)⟩

/-- The table as a family on the strip between `lo` and `hi`. -/
def Closes.family (ok : T.Closes) (lo hi : Int) : Family Point where
  reply := T.reply
  bracket := T.Br
  shore s x := level lo hi s x ≤ 0
  gate := T.Gate lo hi
  size := fun _ ⟨A, h, _, _, e⟩ => by simpa [e] using (ok.small.2 A h).1
  joins := joins_sound ok.joins
  gates := gates_sound ok.gates ok.small lo hi

end Table
end Crossing
