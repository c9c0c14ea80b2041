import Proofs.Boards
import Proofs.Paths
/-! If Maker has no path, Breaker has one in the dual.

If neither had, colour the vertices by Maker's reach and the faces by Breaker's. No edge changes both colours, and a
telescoping sum modulo 2 gives a contradiction. Planarity is not needed. -/
namespace Crossing
open List
variable {M N : Nat}

/-- `dual` takes every cut of the board to a crossing from x ≤ `lo` to x ≥ `hi`. In terms of colourings that part the
terminals and the shores: some edge has two colours, and so has its dual. -/
def Board.CutsCross (G : Board Point) (dual : Point × Point → Point × Point) (lo hi : Int) : Prop :=
  ∀ g σ : Point → Bool, (∀ v ∈ G.sources, g v = true) → (∀ v ∈ G.targets, g v = false) →
    (∀ f, f.1 ≤ lo → σ f = false) → (∀ f, hi ≤ f.1 → σ f = true) →
    ¬∀ e ∈ G.edges, g e.1 = g e.2 ∨ σ (dual e).1 = σ (dual e).2

theorem Board.CutsCross.joins {G : Board Point} {dual lo hi made} (h : G.CutsCross dual lo hi) (σ : Point → Bool)
    (left : ∀ f, f.1 ≤ lo → σ f = false) (right : ∀ f, hi ≤ f.1 → σ f = true)
    (same : ∀ e ∈ G.edges, e ∈ made ∨ σ (dual e).1 = σ (dual e).2) : G.Joins made :=
  Classical.byContradiction fun no =>
    let ⟨g, gs, gt, gm⟩ := colouring no
    h g σ gs gt left right fun e m => (same e m).imp_left (gm e)

/-! ## Sums modulo 2 -/

theorem constant_on (f : Int → Bool) {a b : Int} (h : a ≤ b) (k : ∀ x, a ≤ x → x < b → f x = f (x + 1)) :
    f a = f b := by
  obtain ⟨n, rfl⟩ := Int.le.dest h
  induction n with
  | zero => simp
  | succ n ih =>
    rw [ih (by omega) fun x _ _ => k x (by omega) (by omega), k (a + n) (by omega) (by omega)]; congr 1; omega

def xorSum (f : Int → Bool) (a : Int) : Nat → Bool | 0 => false | n + 1 => xorSum f a n ^^ f (a + n)

theorem telescope (f k t : Int → Bool) (a : Int) (n : Nat)
    (h : ∀ x, a ≤ x → x < a + n → (f x ^^ k x) = (t x ^^ t (x + 1))) :
    (xorSum f a n ^^ xorSum k a n) = (t a ^^ t (a + n)) := by
  induction n with
  | zero => simp [xorSum]
  | succ n ih =>
    have h1 := ih fun x _ _ => h x (by omega) (by omega)
    have h2 := h (a + n) (by omega) (by omega)
    rw [show a + (n + 1 : Nat) = a + n + 1 by omega]; simp only [xorSum]; revert h1 h2
    generalize xorSum f a n = i, xorSum k a n = j, f (a + n) = l, k (a + n) = m, t a = o, t (a + n) = p,
      t (a + n + 1) = q
    revert i j l m o p q; decide

/-- Stokes' theorem modulo 2, on a rectangle. -/
theorem stokes (H W : Int → Int → Bool) (t : Int → Bool) {a b n : Int} (hab : a ≤ b) (hn : 1 ≤ n)
    (cell : ∀ x y, a ≤ x → x < b → 1 ≤ y → y < n → (H x y ^^ H x (y + 1)) = (W x y ^^ W (x + 1) y))
    (sides : ∀ y, 1 ≤ y → y < n → W a y = W b y) (bottom : ∀ x, H x 1 = false)
    (top : ∀ x, a ≤ x → x < b → H x n = (t x ^^ t (x + 1))) : t a = t b := by
  obtain ⟨m, rfl⟩ := Int.le.dest hab
  have h1 := constant_on (fun y => xorSum (H · y) a m) hn fun y k1 k2 => by
    have := telescope (H · y) (H · (y + 1)) (W · y) a m fun x i j => cell x y i j k1 k2
    simpa [sides y k1 k2] using this
  have h2 := telescope (H · 1) (H · n) t a m fun x i j => by simp [bottom, top x i j]
  simp only [h1] at h2; simpa using h2.symm

/-! ## The dual edges

A face is named by the row below it, and then by its abscissa. -/

/-- The edge of the honeycomb that crosses an edge of `tri`. -/
def triDual : Point × Point → Point × Point := fun ((x, y), (x', y')) =>
  if y' = y then ((y - 1, x + 1), (y, x + 1)) else if x < x' then ((y, x), (y, x + 1)) else ((y, x - 1), (y, x))

/-- Its inverse, from either dart. -/
def triPrimal : Point × Point → Point × Point := fun ((s, x), (s', x')) =>
  if s ≠ s' then ((x - 1, max s s'), (x + 1, max s s'))
  else if (min x x' + s) % 2 = 0 then ((min x x', s), (max x x', s + 1)) else ((max x x', s), (min x x', s + 1))

def squareDual : Point × Point → Point × Point := fun ((x, y), (_, y')) =>
  if y' = y then ((y - 1, x), (y, x)) else ((y, x - 1), (y, x))

def squarePrimal : Point × Point → Point × Point := fun ((s, x), (s', x')) =>
  if s ≠ s' then ((x, max s s'), (x + 1, max s s')) else ((max x x', s), (max x x', s + 1))

theorem triDual_mem : ∀ e ∈ (tri M N).edges, triDual e ∈ (honeycomb M N).edges ∧ triPrimal (triDual e) = e := by
  intro ((x, y), (x', y')) h
  obtain ⟨k, ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩⟩ := mem_tri.1 h <;> simp only [triDual] <;>
    (repeat' split) <;> simp only [mem_honeycomb, triPrimal] <;> grind

theorem triPrimal_mem :
    ∀ e ∈ (honeycomb M N).edges, triPrimal e ∈ (tri M N).edges ∧ triDual (triPrimal e) = e := by
  intro ((x, y), (x', y')) h
  obtain ⟨k, ⟨rfl, rfl, _⟩ | ⟨rfl, rfl, _⟩⟩ := mem_honeycomb.1 h <;> simp only [triPrimal] <;>
    (repeat' split) <;> simp only [mem_tri, triDual] <;> grind

/-! ## The three boards -/

theorem tri_duality (hM : 3 ≤ M) (hN : 1 ≤ N) : (tri M N).CutsCross triDual 0 N := by
  intro g σ gs gt lo hi h
  have gs := fun x y k => gs (x, y) ((tri_sources hM).2 k)
  have gt := fun x y k => gt (x, y) ((tri_targets hM).2 k)
  have h := fun x y x' y' k => h ((x, y), (x', y')) (mem_tri.2 k)
  -- `z x y` colours the vertex with abscissa `x` in the strip above row `y`.
  obtain ⟨z, hz⟩ : ∃ z : Int → Int → Bool, ∀ x y, z x y = if (x + y) % 2 = 0 then g (x, y) else g (x, y + 1) :=
    ⟨_, fun _ _ => rfl⟩
  have zs : ∀ x y : Int, 1 ≤ x → x ≤ 2 → 1 ≤ y → y < N → z x y = true := fun x y _ _ _ _ => by
    rw [hz]; split <;> exact gs _ _ (by omega)
  have zt : ∀ x y : Int, 2 * M - 2 ≤ x → x < 2 * M → 1 ≤ y → y < N → z x y = false := fun x y _ _ _ _ => by
    rw [hz]; split <;> exact gt _ _ (by omega)
  have flat : ∀ x y : Int, 2 ≤ x → x < 2 * M - 1 → 1 ≤ y → y ≤ N → (x + y) % 2 ≠ 0 →
      g (x - 1, y) = g (x + 1, y) ∨ σ (y - 1, x) = σ (y, x) := fun x y _ _ _ _ _ => by
    simpa [triDual] using h (x - 1) y (x + 1) y (by omega)
  have slant : ∀ x y : Int, 2 ≤ x → x < 2 * M - 1 → 1 ≤ y → y < N → z x y = z (x + 1) y ∨ σ (y, x) = σ (y, x + 1) := by
    intro x y _ _ k1 k2
    by_cases x = 2 * M - 2
    · rw [zt x y (by omega) (by omega) k1 k2, zt (x + 1) y (by omega) (by omega) k1 k2]; exact .inl rfl
    rw [hz, hz]; split
    · have := h x y (x + 1) (y + 1) (by omega)
      simp only [triDual] at this; rw [if_neg (by omega), if_pos (by omega)] at this; rwa [if_neg (by omega)]
    · have := h (x + 1) y x (y + 1) (by omega)
      simp only [triDual] at this; rw [if_neg (by omega), if_neg (by omega), Int.add_sub_cancel] at this
      rw [if_pos (by omega)]; exact this.imp_left Eq.symm
  have := stokes (a := 2) (b := 2 * M - 1) (n := N)
    (fun x y => if (x + y) % 2 = 0 then false else (g (x - 1, y) ^^ g (x + 1, y)) && σ (y - 1, x))
    (fun x y => (z (x - 1) y ^^ z x y) && σ (y, x)) (fun x => if (x + N) % 2 = 0 then g (x, N) else g (x - 1, N))
    (by omega) (by omega) ?_ ?_ (fun x => by simp [lo (0, x) (by simp)]) ?_
  · revert this; split <;> split <;> rw [gs _ _ (by omega)] <;> intro e <;> cases e.trans (gt _ _ (by omega))
  · intro x y a b c d
    have s := slant x y a b c d
    simp only [Int.add_sub_cancel]
    by_cases e : (x + y) % 2 = 0
    · have e1 := hz (x - 1) y; have e2 := hz (x + 1) y; rw [if_neg (by omega)] at e1 e2
      rw [if_pos e, if_neg (by omega), ← e1, ← e2]; revert s
      generalize z (x - 1) y = i, z x y = j, z (x + 1) y = k, σ (y, x) = l, σ (y, x + 1) = m
      revert i j k l m; decide
    · have f := flat x y a b c (by omega) e
      have e1 := hz (x - 1) y; have e2 := hz (x + 1) y; rw [if_pos (by omega)] at e1 e2
      rw [if_neg e, if_pos (by omega)]; revert s f; rw [← e1, ← e2]
      generalize z (x - 1) y = i, z x y = j, z (x + 1) y = k, σ (y, x) = l, σ (y, x + 1) = m, σ (y - 1, x) = n
      revert i j k l m n; decide
  · intro y a b
    rw [zs (2 - 1) y (by omega) (by omega) a b, zs 2 y (by omega) (by omega) a b,
      zt (2 * M - 1 - 1) y (by omega) (by omega) a b, zt (2 * M - 1) y (by omega) (by omega) a b]; rfl
  · intro x a b
    split
    · rw [if_neg (by omega)]; simp
    · rw [if_pos (by omega)]
      rcases flat x N a b (by omega) (by omega) ‹_› with k | k <;> simp [k, hi (N, x) (by simp)]

theorem square_duality (hM : 2 ≤ M) (hN : 1 ≤ N) : (square M N).CutsCross squareDual 0 N := by
  intro g σ gs gt lo hi h
  have gs : ∀ y : Int, 1 ≤ y → y ≤ N → g (1, y) = true := fun y _ _ => gs _ ((square_sources hM).2 (by omega))
  have gt : ∀ y : Int, 1 ≤ y → y ≤ N → g (M, y) = false := fun y _ _ => gt _ ((square_targets hM).2 (by omega))
  have h := fun x y x' y' k => h ((x, y), (x', y')) (mem_square.2 k)
  have flat : ∀ x y : Int, 1 ≤ x → x < M → 1 ≤ y → y ≤ N → g (x, y) = g (x + 1, y) ∨ σ (y - 1, x) = σ (y, x) :=
    fun x y _ _ _ _ => by simpa [squareDual] using h x y (x + 1) y (by omega)
  have := stokes (a := 1) (b := M) (n := N) (fun x y => (g (x, y) ^^ g (x + 1, y)) && σ (y - 1, x))
    (fun x y => (g (x, y) ^^ g (x, y + 1)) && σ (y, x)) (fun x => g (x, N))
    (by omega) (by omega) ?_ ?_ (fun x => by simp [lo (0, x) (by simp)]) ?_
  · cases (gs N (by omega) (by omega)).symm.trans (this.trans (gt N (by omega) (by omega)))
  · intro x y a b c d
    have f := flat x y a b c (by omega)
    have s : g (x + 1, y) = g (x + 1, y + 1) ∨ σ (y, x) = σ (y, x + 1) := by
      by_cases e : x + 1 = M
      · rw [e, gt y c (by omega), gt (y + 1) (by omega) (by omega)]; exact .inl rfl
      · simpa [squareDual, show y + 1 ≠ y by omega] using h (x + 1) y (x + 1) (y + 1) (by omega)
    simp only [Int.add_sub_cancel]; revert s f
    generalize g (x, y) = i, g (x + 1, y) = j, g (x, y + 1) = k, g (x + 1, y + 1) = o, σ (y, x) = l, σ (y, x + 1) = m,
      σ (y - 1, x) = n
    revert i j k l m n o; decide
  · intro y a b
    rw [gs y a (by omega), gs (y + 1) (by omega) (by omega), gt y a (by omega), gt (y + 1) (by omega) (by omega)]; rfl
  · intro x a b
    rcases flat x N a b (by omega) (by omega) with k | k <;> simp [k, hi (N, x) (by simp)]

/-- The duality of `tri`, with the two colourings exchanged. -/
theorem honeycomb_duality (hM : 3 ≤ M) (hN : 1 ≤ N) : ∀ g σ : Point → Bool,
    (∀ v ∈ (honeycomb M N).sources, g v = true) → (∀ v ∈ (honeycomb M N).targets, g v = false) →
    (∀ v ∈ (tri M N).sources, σ v = true) → (∀ v ∈ (tri M N).targets, σ v = false) →
    ¬∀ e ∈ (honeycomb M N).edges, g e.1 = g e.2 ∨ σ (triPrimal e).1 = σ (triPrimal e).2 := by
  intro g σ gs gt left right h
  refine tri_duality hM hN σ (fun f => if f.1 ≤ 0 then false else if N ≤ f.1 then true else !g f) left right
    (by grind) (by grind) fun e m => ?_
  obtain ⟨m, undo⟩ := triDual_mem e m
  refine (undo ▸ h _ m).symm.imp_right ?_
  generalize triDual e = d at m
  obtain ⟨⟨x, y⟩, x', y'⟩ := d
  have := mem_honeycomb.1 m
  have := mt (gs (x, y)); have := mt (gt (x', y'))
  simp only [honeycomb_sources hN, honeycomb_targets hN] at *
  grind

theorem honeycomb_cutsCross (hM : 3 ≤ M) (hN : 1 ≤ N) : (honeycomb M N).CutsCross triPrimal 2 (2 * M - 2) :=
  fun g σ gs gt left right h => honeycomb_duality hM hN g (!σ ·) gs gt (fun v m => by simp [left v (source_le m)])
    (fun v m => by simp [right v (le_target m)]) (by simpa using h)

end Crossing
