import Proofs.Blocks
import Proofs.Exchange
/-! With q < 2p, Maker wins a tall board on bands of rows. She wins two rows of `tri` by a pairing, and M - 1 rows of
`square` because they are a board of Bridg-it. -/
namespace Crossing
open List Side
variable {V : Type} {M N : Nat}

/-- The edges within `h` rows, above row `low`. -/
def band (G : Board Point) (h low : Nat) : List (Point × Point) :=
  G.edges.filter fun e => low < e.1.2 ∧ e.2.2 ≤ low + h

theorem mem_band {G : Board Point} {h low : Nat} {x y x' y' : Int} :
    ((x, y), (x', y')) ∈ band G h low ↔ ((x, y), (x', y')) ∈ G.edges ∧ low < y ∧ y' ≤ low + h := by
  simp only [band, mem_filter, decide_eq_true_eq]

theorem wins_on_bands {G : Board Point} {p q h K : Nat} {first} (hn : G.edges.Nodup) (hq : 1 ≤ q) (fast : q < 2 * p)
    (upward : ∀ e ∈ G.edges, e.1.2 ≤ e.2.2) (wins : ∀ low, low + h ≤ N → WinsBlock G.Joins 2 K (band G h low) [])
    (tall : (enoughBlocks p q 2 K + if first = maker then 0 else q) * h ≤ N) : Wins G p q maker first := by
  generalize e : (enoughBlocks p q 2 K + if first = maker then 0 else q) = n at tall
  have below : ∀ {i j}, i < j → i * h + h ≤ j * h := fun l => Nat.succ_mul _ h ▸ Nat.mul_le_mul_right h l
  obtain ⟨U, split⟩ : ∃ U, ((range n).map fun i => band G h (i * h)).flatten ++ U ~ G.edges :=
    disjoint_filters _ hn fun i j e m hi hj => by
      have := upward e m; have := of_decide_eq_true hi; have := of_decide_eq_true hj
      have := @below i j; have := @below j i; omega
  exact blockLemma _ G p q maker first 2 K _ [] U _ (by omega) hq (Nat.le_refl _) split
    (forall_mem_map.2 fun i m => by simpa [Board.WonBy] using wins _ (Nat.le_trans (below (mem_range.1 m)) tall)) fast
    (by simpa [Side.bias, Side.other] using Nat.le_of_eq e)

/-! ## Two rows of the triangular lattice -/

/-- Maker gets one edge of each pair by answering within it. -/
theorem pairing {Goal : List (V × V) → Prop} (edge : Nat → Bool → V × V)
    (distinct : ∀ i s j t, edge i s = edge j t → i = j ∧ s = t) (k) : ∀ (pairs : List Nat) free mine,
    pairs.length = k → pairs.Nodup → (∀ i ∈ pairs, ∀ s, edge i s ∈ free) →
    (∀ A, (∀ i ∈ pairs, ∃ s, edge i s ∈ A) → Goal (A ++ mine)) →
    ∀ lost left, lost ++ left ~ free → lost.length < 2 → WinsBlock Goal 2 k left mine := by
  induction k with
  | zero => intro pairs _ _ len _ _ goal _ _ _ _; exact goal [] (by simp_all)
  | succ k ih =>
    intro pairs free mine len hn inside goal lost left split few
    obtain ⟨i, m, s, safe⟩ : ∃ i ∈ pairs, ∃ s, ∀ j ∈ pairs, ∀ t, edge j t ∈ lost → j = i ∧ t = !s := by
      by_cases hit : ∃ i ∈ pairs, ∃ s, edge i s ∈ lost
      · obtain ⟨i, m, s, h⟩ := hit
        obtain ⟨e, rfl⟩ := length_eq_one_iff.1 (show lost.length = 1 by have := length_pos_of_mem h; omega)
        exact ⟨i, m, !s, fun j _ t k => by
          simpa using distinct _ _ _ _ ((mem_singleton.1 k).trans (mem_singleton.1 h).symm)⟩
      · obtain ⟨i, m⟩ := exists_mem_of_length_pos (show 0 < pairs.length by omega)
        exact ⟨i, m, true, fun j m t h => (hit ⟨j, m, t, h⟩).elim⟩
    have kept := fun j m t => mem_append.1 (split.mem_iff.2 (inside j m t))
    obtain ⟨rest, r⟩ := perm_cons_of_mem ((kept i m s).resolve_left fun h => by simpa using safe i m s h)
    refine .inr ⟨_, rest, r, ih (pairs.erase i) rest _ (by have := length_erase_add m; omega) (hn.erase i)
      (fun j m t => ?_) fun A meets => ?_⟩
    · obtain ⟨ne, m⟩ := hn.mem_erase_iff.1 m
      exact (mem_cons.1 (r.mem_iff.2 ((kept j m t).resolve_left fun h => ne (safe j m t h).1))).resolve_left
        fun h => ne (distinct _ _ _ _ h).1
    · rw [append_cons]
      refine goal _ fun j m => ?_
      by_cases same : j = i
      · exact ⟨s, by simp [same]⟩
      · exact (meets j ((mem_erase_of_ne same).2 m)).imp fun _ => mem_append_left _

/-- The vertex of two rows that has the abscissa `x`. -/
def zigzag (low x : Nat) : Point := (x, low + 1 + (low + x + 1) % 2)

/-- The edge from `zigzag low (x + 2)` back by two units, or by one. -/
def rung (low x : Nat) : Bool → Point × Point
  | true => (zigzag low x, zigzag low (x + 2))
  | false => if (low + x) % 2 = 0 then (zigzag low (x + 1), zigzag low (x + 2)) else (zigzag low (x + 2),
    zigzag low (x + 1))

theorem rung_mem {low x : Nat} {s} (fits : low + 2 ≤ N) (inside : 1 ≤ x ∧ x + (if s then 4 else 6) ≤ 2 * M) :
    rung low x s ∈ band (tri M N) 2 low := by
  cases s <;> simp only [rung, zigzag] <;> (try split) <;> rw [mem_band, mem_tri] <;> grind

theorem rung_distinct {low} (i s j t) (h : rung low i s = rung low j t) : i = j ∧ s = t := by
  cases s <;> cases t <;> simp only [rung, zigzag] at h <;> (repeat' split at h) <;> simp at h ⊢ <;> omega

/-- She opens at the right shore, and pairs the two edges that lead left from each inland vertex before it. -/
theorem wins_two_rows {low} (hM : 3 ≤ M) (fits : low + 2 ≤ N) :
    WinsBlock (tri M N).Joins 2 (2 * M - 5) (band (tri M N) 2 low) [] := by
  obtain ⟨k, e⟩ : ∃ k, 2 * M = k + 6 := ⟨2 * M - 6, by omega⟩
  obtain ⟨rest, r⟩ := perm_cons_of_mem (rung_mem (M := M) (x := k + 2) (s := true) fits (by simp; omega))
  rw [show 2 * M - 5 = k + 1 by omega]
  refine .inr ⟨_, rest, r, pairing (rung low) rung_distinct k (range' 1 k) rest _ (by simp) (nodup_range' ..)
    (fun i m s => ?_) fun A meets => ?_⟩
  · rw [mem_range'_1] at m
    exact (mem_cons.1 (r.mem_iff.2 (rung_mem fits (by split <;> omega)))).resolve_left
      fun h => by have := rung_distinct _ _ _ _ h; omega
  have reached : ∀ x, 1 ≤ x → x ≤ k + 2 → ∃ s ∈ (tri M N).sources, Linked A s (zigzag low x) := fun x => by
    induction x using Nat.strongRecOn with | _ x ih
    intro _ _
    by_cases shore : x ≤ 2
    · exact ⟨_, (tri_sources hM).2 (by omega), .refl⟩
    obtain ⟨x, rfl⟩ : ∃ y, x = y + 2 := ⟨x - 2, by omega⟩
    obtain ⟨_ | _, m⟩ := meets x (mem_range'_1.2 (by omega))
    · obtain ⟨s, hs, l⟩ := ih (x + 1) (by omega) (by omega) (by omega)
      exact ⟨s, hs, l.step (by rw [rung] at m; split at m <;> simp [m])⟩
    · obtain ⟨s, hs, l⟩ := ih x (by omega) (by omega) (by omega)
      exact ⟨s, hs, l.step (.inl m)⟩
  obtain ⟨s, hs, l⟩ := reached (k + 2) (by omega) (by omega)
  exact ⟨s, hs, zigzag low (k + 2 + 2), (tri_targets hM).2 (by omega),
    (l.mono fun _ => mem_append_left _).step (.inl (mem_append_right _ mem_cons_self))⟩

theorem makerWinsTallTri : MakerWinsTallTri := fun M N _ _ _ hM hq fast =>
  wins_on_bands (nodup_tri M N) hq fast (fun ((_, _), (_, _)) m => by have := (mem_tri.1 m).2; simp only; omega)
    fun _ => wins_two_rows hM

/-! ## Bridg-it -/

/-- A win at (1,1) takes at most half of the edges. If Breaker moves elsewhere, Maker imagines a move for him. -/
theorem WinsFrom.block {G : Board V} {k F U free made} (h : WinsFrom G 1 1 maker maker F made) (split : F ++ U ~ free)
    (few : F.length ≤ 2 * k) : WinsBlock G.Joins 2 k free made := by
  induction k generalizing F U free made with
  | zero => obtain rfl : F = [] := (by simpa using few); exact h.result.2 rfl
  | succ k ih =>
    cases h with
    | over h => exact .inl (h.2 rfl)
    | @someTurn _ _ taken rest some t h =>
      have := t.2; have := length_pos_iff.2 some
      obtain ⟨e, rfl⟩ := length_eq_one_iff.1 (show taken.length = 1 by simp only [Side.bias] at *; omega)
      refine .inr ⟨e, rest ++ U, by count [t.1, split], fun lost left s short => ?_⟩
      obtain ⟨hit, _, kept, W, l, w, r, -⟩ := refinement _ s
      obtain ⟨more, next, rfl, u⟩ := Turn.fill (k := 1) r (by have := l.length_eq; rw [length_append] at this; omega)
      refine ih (F := next) (U := more ++ W) ?_ (by count [w]) ?_
      · cases h with
        | over h => obtain ⟨-, rfl⟩ := append_eq_nil_iff.1 u.1.eq_nil; exact .over h
        | everyTurn _ h => exact h _ _ u
      · have := t.1.length_eq; have := u.1.length_eq; have := u.2; simp only [length_append, length_cons] at *; omega

theorem length_box (w h) : (box w h).length = h * w := by simp [box, length_flatMap, map_const']

theorem length_bridgit (n) : (square (n + 2) (n + 1)).edges.length ≤ 2 * ((n + 1) * n + 1) := by
  refine Nat.le_trans (length_le_of_nodup (nodup_square _ _)
    (B := (box (n + 1) (n + 1)).map (fun v => (v, (v.1 + 1, v.2))) ++
    (box n n).map fun v => ((v.1 + 1, v.2), (v.1 + 1, v.2 + 1))) fun ((x, y), (x', y')) m => mem_append.2 ?_) ?_
  · obtain ⟨_, ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩⟩ := mem_square.1 m
    · exact .inl (mem_map.2 ⟨(x, y'), mem_box.2 (by omega), rfl⟩)
    · exact .inr (mem_map.2 ⟨(x' - 1, y), mem_box.2 (by omega), by simp⟩)
  · simp only [length_append, length_map, length_box]; grind

def raise (up : Int) (e : Point × Point) : Point × Point := ((e.1.1, e.1.2 + up), (e.2.1, e.2.2 + up))

theorem wins_bridgit_band {n low : Nat} (fits : low + (n + 1) ≤ N) :
    WinsBlock (square (n + 2) N).Joins 2 ((n + 1) * n + 1) (band (square (n + 2) N) (n + 1) low) [] := by
  have same : (square (n + 2) (n + 1)).edges ~ (band (square (n + 2) N) (n + 1) low).map (raise (-low)) := by
    refine perm_map_of_inverse _ (raise low) (nodup_square _ _) ((nodup_square _ _).filter _) ?_ ?_ <;>
      intro ((x, y), (x', y')) <;> simp only [raise, mem_band, mem_square] <;> grind
  refine WinsFrom.block (U := []) ((firstWinsBridgit (n + 1) 1 maker (by omega) (by omega)).transfer (w' := maker)
    (raise (-low)) rfl rfl (band _ (n + 1) low) [] same fun A B _ wins => iff_of_true ?_ rfl) (by rw [append_nil])
    (by simpa [same.length_eq] using length_bridgit n)
  obtain ⟨⟨x, y⟩, hs, ⟨x', y'⟩, ht, path⟩ := wins.2 rfl
  rw [square_sources (by omega)] at hs; rw [square_targets (by omega)] at ht
  refine ⟨(x, y + low), (square_sources (by omega)).2 (by omega), (x', y' + low),
    (square_targets (by omega)).2 (by omega), ?_⟩
  simp only [Side.claim, Side.other, append_nil] at path ⊢
  refine path.colour (fun v => Linked A (x, y + low) (v.1, v.2 + low)) (forall_mem_map.2 fun e m => propext ?_) ▸ .refl
  simp only [raise, Int.neg_add_cancel_right]
  exact ⟨(·.step (.inl m)), (·.step (.inr m))⟩

theorem makerWinsTallSquare : MakerWinsTallSquare := by
  intro M N p q first hM hq fast
  obtain ⟨n, rfl⟩ : ∃ n, M = n + 2 := ⟨M - 2, by omega⟩
  exact wins_on_bands (nodup_square _ N) hq fast
    (fun ((_, _), (_, _)) m => by have := (mem_square.1 m).2; simp only; omega) fun _ => wins_bridgit_band

end Crossing
