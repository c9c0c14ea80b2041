import Proofs.Boards
import Proofs.Forests
/-! A wide triangular board splits into three forests: its rows, and its two families of diagonals.

Odd row y gives its edge from x = 2y - 1 to the rising diagonals, and even row y its edge from x = 2M - 2y to the
falling ones. An explicit cut for each edge shows that these are forests. -/
namespace Crossing
open List Side
variable {M N : Nat} {x y x' y' : Int}

/-- A list of edges is a safe forest if it misses a cut between the terminals, and each edge is alone in a cut that has
no terminal inside. -/
theorem safe_of_cuts (hM : 3 ≤ M) {F : List (Point × Point)} (hn : F.Nodup)
    (apart : ∃ c : Int → Int → Prop, (∀ x y, (x, y) ∈ (tri M N).sources → c x y) ∧
      (∀ x y, (x, y) ∈ (tri M N).targets → ¬c x y) ∧
      ∀ x y x' y', ((x, y), (x', y')) ∈ F → (c x y ↔ c x' y'))
    (cuts : ∀ a b a' b', ((a, b), (a', b')) ∈ F → ∃ c : Int → Int → Prop, ¬(c a b ↔ c a' b') ∧
      (∀ x y : Int, 1 ≤ y → y ≤ N → c x y → 2 < x ∧ x < 2 * M - 2) ∧
      ∀ x y x' y', ((x, y), (x', y')) ∈ F → x = a ∧ y = b ∧ x' = a' ∧ y' = b' ∨ (c x y ↔ c x' y')) :
    (tri M N).SafeForest [] F := by
  constructor
  · obtain ⟨c, h1, h2, h3⟩ := apart
    intro ⟨s, hs, t, ht, l⟩
    have := l.colour (fun v => c v.1 v.2) fun e m => propext (h3 _ _ _ _ (by simpa using m))
    exact h2 _ _ ht (this ▸ h1 _ _ hs)
  · intro ((a, b), (a', b')) o r l
    obtain ⟨c, h1, h2, h3⟩ := cuts a b a' b' (r.mem_iff.1 mem_cons_self)
    refine h1 (iff_of_eq (l.colour (fun v => c v.1 v.2) fun ((x, y), (x', y')) m => propext ?_))
    rcases mem_append.1 m with m | m
    · rw [append_nil] at m
      refine (h3 _ _ _ _ (r.mem_iff.1 (mem_cons_of_mem _ m))).resolve_left ?_
      rintro ⟨rfl, rfl, rfl, rfl⟩; exact (nodup_cons.1 (r.nodup_iff.2 hn)).1 m
    · have := mem_glue.1 m; simp only [tri_sources hM, tri_targets hM] at this
      exact iff_of_false (fun k => by have := h2 x y (by omega) (by omega) k; omega)
        fun k => by have := h2 x' y' (by omega) (by omega) k; omega

/-- The abscissa at which row `y` gives up an edge. -/
def gap (M : Nat) (y : Int) : Int := if y % 2 = 1 then 2 * y - 1 else 2 * M - 2 * y

/-- An edge's forest: 0 for the rows, 1 for the rising diagonals and 2 for the falling ones. -/
def kind (M : Nat) : Point × Point → Nat := fun ((x, y), (x', y')) =>
  if y' = y then (if x ≠ gap M y then 0 else if y % 2 = 1 then 1 else 2) else if x < x' then 1 else 2

def part (M N k : Nat) := (tri M N).edges.filter (kind M · = k)

theorem mem_part {k e} : e ∈ part M N k ↔ e ∈ (tri M N).edges ∧ kind M e = k := by simp [part]

theorem nodup_part (k) : (part M N k).Nodup := Pairwise.filter _ (nodup_tri M N)

theorem mem_rows (h : ((x, y), (x', y')) ∈ part M N 0) :
    x' = x + 2 ∧ y' = y ∧ 1 ≤ x ∧ x < 2 * M - 2 ∧ 1 ≤ y ∧ y ≤ N ∧ x ≠ gap M y ∧ (x - gap M y) % 2 = 0 := by
  obtain ⟨h, k⟩ := mem_part.1 h; have := mem_tri.1 h; simp only [kind] at k; grind [gap]

theorem rows_safe (hM : 3 ≤ M) (w : N + 2 ≤ M) : (tri M N).SafeForest [] (part M N 0) := by
  have g : ∀ y : Int, 1 ≤ y → y ≤ N → 1 ≤ gap M y ∧ gap M y ≤ 2 * M - 4 ∧ (gap M y + y) % 2 = 0 := by
    intro y _ _; unfold gap; split <;> omega
  refine safe_of_cuts hM (nodup_part _) ⟨fun x y => x ≤ gap M y, fun x y h => ?_, fun x y h => ?_, fun x y x' y' h =>
    ?_⟩
    fun a b a' b' e => ?_
  · have := (tri_sources hM).1 h; have := g y (by omega) (by omega); omega
  · have := (tri_targets hM).1 h; have := g y (by omega) (by omega); omega
  · obtain ⟨rfl, rfl, _⟩ := mem_rows h; omega
  obtain ⟨rfl, rfl, _⟩ := mem_rows e
  have := g b' (by omega) (by omega)
  refine ⟨fun x y => y = b' ∧ (a + 2 ≤ x ∧ x ≤ gap M b' ∨ gap M b' + 2 ≤ x ∧ x ≤ a), by omega, by intros; omega,
    fun x y x' y' h => ?_⟩
  obtain ⟨rfl, rfl, _⟩ := mem_rows h
  by_cases k : y' = b'
  · subst k; omega
  · simp [k]

/-- Shows that an edge is alone in the cut `c`, where `m` lists the edges of its forest. -/
macro "by_cuts" c:term:max "using" m:ident : tactic => `(tactic| (
  refine ⟨$c, by omega, by intros; omega, fun x y x' y' h => ?_⟩
  obtain ⟨_, ⟨e, f, _⟩ | ⟨e, f, _⟩⟩ := $m h <;> subst e f <;> grind))

theorem mem_rising (h : ((x, y), (x', y')) ∈ part M N 1) : (1 ≤ y ∧ y' ≤ N ∧ (x + y) % 2 = 0) ∧
    (x' = x + 1 ∧ y' = y + 1 ∧ 2 ≤ x ∧ x < 2 * M - 2 ∨ x' = x + 2 ∧ y' = y ∧ x = 2 * y - 1) := by
  obtain ⟨h, k⟩ := mem_part.1 h; have := mem_tri.1 h; simp only [kind] at k; grind [gap]

theorem rising_safe (hM : 3 ≤ M) (w : N + 2 ≤ M) : (tri M N).SafeForest [] (part M N 1) := by
  refine safe_of_cuts hM (nodup_part _) ⟨fun x y => x - y ≤ N + 1, fun x y h => ?_, fun x y h => ?_, fun x y x' y' h =>
    ?_⟩
    fun a b a' b' e => ?_
  · have := (tri_sources hM).1 h; omega
  · have := (tri_targets hM).1 h; omega
  · have := mem_rising h; omega
  obtain ⟨_, ⟨rfl, rfl, _⟩ | ⟨rfl, rfl, _⟩⟩ := mem_rising e
  · by_cases a - b ≤ 0 ∨ a - b ≤ N + 1 ∧ a - b + 1 ≤ b
    · by_cuts (fun x y => x - y = a - b ∧ b < y) using mem_rising
    by_cases N + 1 < a - b ∨ b < a - b - 1
    · by_cuts (fun x y => x - y = a - b ∧ y ≤ b) using mem_rising
    · by_cuts (fun x y => x - y = a - b ∧ b < y ∨ a - b < x - y ∧ x - y ≤ N + 1) using mem_rising
  · by_cuts (fun x y => b' + 1 ≤ x - y ∧ x - y ≤ N + 1) using mem_rising

theorem mem_falling (h : ((x, y), (x', y')) ∈ part M N 2) : (1 ≤ y ∧ y' ≤ N ∧ (x + y) % 2 = 0) ∧
    (x' = x - 1 ∧ y' = y + 1 ∧ 2 ≤ 2 * M - x ∧ 2 * M - x < 2 * M - 2 ∨ x' = x + 2 ∧ y' = y ∧ x = 2 * M - 2 * y) := by
  obtain ⟨h, k⟩ := mem_part.1 h; have := mem_tri.1 h; simp only [kind] at k; grind [gap]

theorem falling_safe (hM : 3 ≤ M) (w : N + 2 ≤ M) : (tri M N).SafeForest [] (part M N 2) := by
  refine safe_of_cuts hM (nodup_part _) ⟨fun x y => 2 * M - x - y > N + 1, fun x y h => ?_, fun x y h => ?_,
    fun x y x' y' h => ?_⟩
    fun a b a' b' e => ?_
  · have := (tri_sources hM).1 h; omega
  · have := (tri_targets hM).1 h; omega
  · have := mem_falling h; omega
  obtain ⟨_, ⟨rfl, rfl, _⟩ | ⟨rfl, rfl, _⟩⟩ := mem_falling e
  · by_cases 2 * M - a - b ≤ 0 ∨ 2 * M - a - b ≤ N + 1 ∧ 2 * M - a - b + 2 ≤ b
    · by_cuts (fun x y => 2 * M - x - y = 2 * M - a - b ∧ b < y) using mem_falling
    by_cases N + 1 < 2 * M - a - b ∨ b < 2 * M - a - b
    · by_cuts (fun x y => 2 * M - x - y = 2 * M - a - b ∧ y ≤ b) using mem_falling
    · by_cuts (fun x y => 2 * M - x - y = 2 * M - a - b ∧ b < y ∨ 2 * M - a - b < 2 * M - x - y ∧ 2 * M - x - y ≤ N + 1)
        using mem_falling
  · by_cuts (fun x y => b' ≤ 2 * M - x - y ∧ 2 * M - x - y ≤ N + 1) using mem_falling

theorem breakerWinsWideTri : BreakerWinsWideTri := by
  intro M N first hM w
  refine forestCriterion _ _ 2 first [part M N 0, part M N 1, part M N 2] (by omega) rfl ?_
    (by simp [rows_safe hM w, rising_safe hM w, falling_safe hM w])
  refine perm_iff_count.2 fun e => ?_
  have : kind M e = 0 ∨ kind M e = 1 ∨ kind M e = 2 := by simp only [kind]; grind
  simp only [flatten_cons, flatten_nil, append_nil, count_append, (nodup_part _).count, (nodup_tri M N).count, mem_part]
  grind

end Crossing
