import Proofs.Game
/-! A brute-force evaluator, proved to agree with `Wins`. It is what ties that definition to `shannon solve`. -/
namespace Crossing
open List Side

/-- The ways to take `k` members of a list, each with what is left. -/
def splits {α} : Nat → List α → List (List α × List α)
  | 0, L => [([], L)]
  | _ + 1, [] => []
  | k + 1, a :: L => (splits k L).map (fun s => (a :: s.1, s.2)) ++ (splits (k + 1) L).map fun s => (s.1, a :: s.2)

theorem splits_sound {α} (L : List α) : ∀ k, ∀ s ∈ splits k L, s.1 ++ s.2 ~ L ∧ s.1.length = k := by
  induction L with
  | nil => intro k; cases k <;> simp [splits]
  | cons a L ih =>
    intro k s h; cases k
    · simp [splits] at h; simp [h]
    simp only [splits, mem_append, mem_map] at h
    rcases h with ⟨t, m, rfl⟩ | ⟨t, m, rfl⟩ <;> obtain ⟨x, y⟩ := ih _ t m
    exact ⟨x.cons a, by simpa⟩; exact ⟨perm_middle.trans (x.cons a), y⟩

theorem splits_complete {α} (L : List α) : ∀ A B, A ++ B ~ L → ∃ s ∈ splits A.length L, s.1 ~ A ∧ s.2 ~ B := by
  induction L with
  | nil => intro A B h; obtain ⟨rfl, rfl⟩ := append_eq_nil_iff.1 h.eq_nil; simp [splits]
  | cons a L ih =>
    intro A B h
    rcases mem_append.1 (h.mem_iff.2 mem_cons_self) with m | m <;> obtain ⟨R, r⟩ := perm_cons_of_mem m
    · obtain ⟨s, m, x, y⟩ := ih R B (by count [h, r])
      exact ⟨(a :: s.1, s.2), by rw [← r.length_eq]; exact mem_append_left _ (mem_map.2 ⟨s, m, rfl⟩),
        (x.cons a).trans r, y⟩
    · obtain ⟨s, m, x, y⟩ := ih A R (by count [h, r])
      cases A with
      | nil => exact ⟨([], a :: L), by simp [splits], .nil, h.symm⟩
      | cons => exact ⟨(s.1, a :: s.2), mem_append_right _ (mem_map.2 ⟨s, m, rfl⟩), x, (y.cons a).trans r⟩

variable {V : Type} [DecidableEq V] {G : Board V} {p q : Nat}

/-- Union and find: `rename (unions S)` takes each vertex to one that stands for its component. -/
def rename : List (V × V) → V → V
  | [], v => v
  | e :: R, v => let u := rename R v; if u = e.2 then e.1 else u

def unions : List (V × V) → List (V × V)
  | [] => []
  | e :: S => let R := unions S; (rename R e.1, rename R e.2) :: R

theorem linked_iff (S : List (V × V)) (u v) : Linked S u v ↔ rename (unions S) u = rename (unions S) v := by
  induction S generalizing u v with
  | nil => exact ⟨fun h => h.colour id nofun, fun (h : u = v) => h ▸ .refl⟩
  | cons e S ih => simp only [linked_cons, ih, unions, rename]; grind

def joins (G : Board V) (S : List (V × V)) : Bool :=
  let R := unions S; let T := G.targets.map (rename R); G.sources.any fun s => rename R s ∈ T

theorem joins_iff {S} : joins G S = true ↔ G.Joins S := by
  simp only [joins, Board.Joins, linked_iff, any_eq_true, decide_eq_true_eq, mem_map]; grind

/-- Whether the side to move wins, if fewer edges are free than the first number. -/
def moverWins (G : Board V) (p q : Nat) : Nat → Side → List (V × V) → List (V × V) → Bool
  | 0, _, _, _ => false
  | n + 1, s, free, made => if free = [] then decide (joins G made = true ↔ s = maker) else
    (splits (min (s.bias p q) free.length) free).any fun t => !moverWins G p q n s.other t.2 (s.claim t.1 made)

theorem moverWins_sound (hp : 1 ≤ p) (hq : 1 ≤ q) (n : Nat) : ∀ s free made, free.length < n →
    WinsFrom G p q (if moverWins G p q n s free made then s else s.other) s free made := by
  induction n with
  | zero => intros; omega
  | succ n ih =>
    intro s free made l
    by_cases e : free = []
    · subst e; refine .over ?_
      by_cases j : G.Joins made <;> cases s <;> simp [moverWins, joins_iff, j, Side.other]
    have next := fun t (m : t ∈ splits (min (s.bias p q) free.length) free) => ih s.other t.2 (s.claim t.1 made)
      (by have := Turn.shorter (splits_sound _ _ t m) (s.bias_pos hp hq) e; omega)
    split <;> rename_i h <;> simp only [moverWins, e, if_false, any_eq_true, Bool.not_eq_true', not_exists, not_and,
      Bool.not_eq_false] at h
    · obtain ⟨t, m, h⟩ := h
      have := next t m; rw [h] at this
      exact .someTurn e (splits_sound _ _ t m) (by cases s <;> exact this)
    · have : ∀ A B, Turn (s.bias p q) free A B → WinsFrom G p q s.other s.other B (s.claim A made) := fun A B k => by
        obtain ⟨t, m, x, y⟩ := splits_complete _ _ _ k.1
        rw [k.2] at m
        have := next t m; rw [h t m] at this
        exact this.extra [] _ _ y.symm (by cases s <;> simp [Side.claim, x.mem_iff])
          (by cases s <;> simp [Side.claim, x.mem_iff])
      cases s <;> exact .everyTurn e this

def winner (G : Board V) (p q : Nat) (first : Side) : Side :=
  if moverWins G p q (G.edges.length + 1) first G.edges [] then first else first.other

theorem wins_iff {w first} (hp : 1 ≤ p) (hq : 1 ≤ q) : Wins G p q w first ↔ winner G p q first = w := by
  have h : Wins G p q (winner G p q first) first := moverWins_sound hp hq _ _ _ _ (Nat.lt_succ_self _)
  refine ⟨fun k => ?_, fun e => e ▸ h⟩
  have := notBothWin V G p q first
  cases w <;> cases e : winner G p q first <;> simp_all

end Crossing
