import Proofs.Game
/-! Positional games without a graph: one side wants a set of edges, and either side may cut a turn short. -/
namespace Crossing
open List Side
variable {α : Type} (own other : Nat) (Goal : List α → Prop)

/-- `Forces own other Goal k free mine`: a side that has `mine`, with `k` moves now and `own` in later turns, reaches
its goal against `other` moves a turn. -/
inductive Forces : Nat → List α → List α → Prop
  | now {k free mine} (K R) : K ++ R ~ free → K.length ≤ k → Goal (K ++ mine) → Forces k free mine
  | later {k free mine} (K R) : K ++ R ~ free → K.length ≤ k →
      (∀ T left, T ++ left ~ R → T.length ≤ other → Forces own left (K ++ mine)) → Forces k free mine

/-- The same, if the opponent has `k` moves first. -/
def Awaits (k : Nat) (free mine : List α) : Prop :=
  ∀ T left, T ++ left ~ free → T.length ≤ k → Forces own other Goal own left mine

variable {own other Goal}

theorem Forces.take {k e R free mine} (split : e :: R ~ free) (h : Forces own other Goal k R (e :: mine)) :
    Forces own other Goal (k + 1) free mine := by
  cases h with
  | now K R' s l goal => exact .now (K ++ [e]) R' (by count [s, split]) (by simpa) (by simpa)
  | later K R' s l next => exact .later (K ++ [e]) R' (by count [s, split]) (by simpa) (by simpa using next)

variable {V : Type} {G : Board V} {p q : Nat} {w : Side} {Goal : List (V × V) → Prop}

/-- A game is won if it is won with all the free edges given to the opponent. -/
theorem WinsFrom.decided (hp : 1 ≤ p) (hq : 1 ≤ q) {free made} (h : G.Joins (w.other.claim free made) ↔ w = maker) :
    WinsFrom G p q w w.other free made := by
  induction hn : free.length using Nat.strongRecOn generalizing free made with | _ n ih
  by_cases e : free = []
  · subst e; exact .over (by cases w <;> exact h)
  refine .everyTurn e fun taken rest t => (ih _ (hn ▸ t.shorter (Side.bias_pos _ hp hq) e) ?_ rfl).either _
  cases w
  · exact h
  · exact iff_of_false (fun j => nomatch h.1 (j.mono
      (by have := t.mem; simp only [Side.claim, Side.other]; grind))) nofun

/-- To reach the goal wins the game. -/
def Suffices (G : Board V) (w : Side) (Goal : List (V × V) → Prop) (free mine made : List (V × V)) : Prop :=
  ∀ A B, A ++ B ~ free → Goal (A ++ mine) → (G.Joins (w.other.claim B (w.claim A made)) ↔ w = maker)

/-- Some of these edges reach the goal. -/
def Reached (Goal : List α → Prop) (A : List α) : Prop := ∃ K U, K ++ U ~ A ∧ Goal K

theorem won_suffices (w : Side) {free made} : Suffices G w (Reached (G.WonBy free made · w)) free [] made := by
  intro A B ab ⟨K, U, u, won⟩
  rw [append_nil] at u
  have := members u
  cases w <;> simp only [Side.claim, Side.other, reduceCtorEq, iff_true, iff_false]
  · exact Board.Joins.mono won (by grind)
  · exact fun j => won (U ++ B) (by count [ab, u]) (j.mono (by grind))

theorem Suffices.step {free mine made K T left} (h : Suffices G w Goal free mine made)
    (split : K ++ (T ++ left) ~ free) :
    Suffices G w Goal left (K ++ mine) (w.other.claim T (w.claim K made)) := fun A B ab goal => by
  have := h (A ++ K) (B ++ T) (by count [split, ab]) (by simpa)
  cases w <;> simpa [Side.claim, Side.other] using this

theorem Forces.wins (hp : 1 ≤ p) (hq : 1 ≤ q) {k free mine made}
    (h : Forces (w.bias p q) (w.other.bias p q) Goal k free mine) (enough : Suffices G w Goal free mine made) :
    ∃ taken rest, Turn k free taken rest ∧ WinsFrom G p q w w.other rest (w.claim taken made) := by
  induction h generalizing made with
  | now K R split l goal => exact WinsFrom.spare split l (.decided hp hq (enough K R split goal))
  | later K R split l _ ih =>
    refine WinsFrom.spare split l (.others fun T left t => ?_)
    obtain ⟨_, _, u, h⟩ := ih T left t.1 (by have := t.2; omega) (enough.step ((t.1.append_left K).trans split))
    exact .own u h

theorem winsMidTurn_of_forces (hp : 1 ≤ p) (hq : 1 ≤ q) {s : Side} {k free made}
    (enough : Suffices G w Goal free [] made) (own : s = w → Forces (w.bias p q) (w.other.bias p q) Goal k free [])
    (other : s ≠ w → Awaits (w.bias p q) (w.other.bias p q) Goal k free []) : WinsMidTurn G p q w s k free made := by
  rcases s.cases w with rfl | rfl
  · rw [WinsMidTurn, if_pos rfl]; exact (own rfl).wins hp hq enough
  · rw [WinsMidTurn, if_neg w.other_ne, w.other_other]
    intro T left t
    obtain ⟨_, _, u, h⟩ := (other w.other_ne T left t.1 (by have := t.2; omega)).wins hp hq (enough.step (K := []) t.1)
    exact .own u (by cases w <;> exact h)

/-- With a whole turn left, this is the game itself. -/
theorem WinsMidTurn.whole {s : Side} {free made} (h : WinsMidTurn G p q w s (s.bias p q) free made) :
    WinsFrom G p q w s free made := by
  rcases s.cases w with rfl | rfl
  · rw [WinsMidTurn, if_pos rfl] at h; obtain ⟨_, _, t, h⟩ := h; exact .own t h
  · rw [WinsMidTurn, if_neg w.other_ne, w.other_other] at h; exact .others h

end Crossing
