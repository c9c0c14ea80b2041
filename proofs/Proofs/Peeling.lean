import Proofs.Guards
/-! Peeling. Breaker guards each peeled group, so that a colouring which parts the terminals along Maker's later edges
extends to the peeled vertices. -/
namespace Crossing
open List Side
variable {α : Type} {q : Nat} {E : List α}

/-- When Maker takes an edge of a vertex, Breaker takes the rest. -/
theorem guards_vertex (few : E.length ≤ q + 1) : Guards q E (·.length ≤ 1) :=
  ⟨fun made _ => made ≠ [], by simp, fun _ _ _ within _ => by have := within fun _ => true; simp at this; omega,
    fun | [], _, _ | [_], _, _ => by simp | _ :: _ :: _, legal, _ => (legal.2 nofun).elim⟩

/-- The edges of a pair: the two bundles, and the triangle. -/
inductive Role | aa | bb | ab | ac | bc deriving DecidableEq
open Role

/-- What Breaker has taken, when Maker has edges in these roles. -/
def Role.Banned (made : List Role) : Role → Prop
  | aa => ab ∈ made ∨ ac ∈ made
  | bb => bc ∈ made ∨ ab ∈ made ∧ ac ∈ made
  | ab | ac => aa ∈ made ∨ bb ∈ made
  | bc => bb ∈ made

/-- Maker's edges lead from neither bundle to `c` or to the other bundle. -/
def Sealed (made : List Role) : Prop := ¬(aa ∈ made ∧ aa.Banned made) ∧ ¬(bb ∈ made ∧ bb.Banned made)

/-- One edge bans a bundle, or some of the triangle. -/
theorem bans_few (three : 3 ≤ q) (n : Role → Nat) (new : Role) (made : List Role)
    (each : ∀ r, n r = 0 ∨ n r ≤ (if r = aa ∨ r = bb then q else 1) ∧ r.Banned (new :: made) ∧ ¬r.Banned made) :
    n aa + n bb + n ab + n ac + n bc ≤ q := by
  have h := And.intro (each aa) (And.intro (each bb) (And.intro (each ab) (And.intro (each ac) (each bc))))
  clear each
  cases new <;> simp [Banned] at h <;> grind

theorem guards_pair (role : α → Role) (three : 3 ≤ q)
    (few : ∀ r, E.countP (role · = r) ≤ if r = aa ∨ r = bb then q else 1) :
    Guards q E fun made => Sealed (made.map role) := by
  refine ⟨fun made x => (role x).Banned (made.map role), fun x => by cases h : role x <;> simp [h, Banned],
    fun made e L within new => ?_, fun made legal _ => ?_⟩
  · have total : L.length = L.countP (role · = aa) + L.countP (role · = bb) + L.countP (role · = ab) +
        L.countP (role · = ac) + L.countP (role · = bc) := by
      clear within new
      induction L with
      | nil => rfl
      | cons x L ih => cases h : role x <;> simp [h] <;> omega
    have each : ∀ r, L.countP (role · = r) = 0 ∨ L.countP (role · = r) ≤ (if r = aa ∨ r = bb then q else 1) ∧
        r.Banned (role e :: made.map role) ∧ ¬r.Banned (made.map role) := fun r =>
      (Nat.eq_zero_or_pos _).imp_right fun h => by
        obtain ⟨x, m, h⟩ := countP_pos_iff.1 h
        exact ⟨Nat.le_trans (sublist_cons_self e L).countP_le (Nat.le_trans (within _) (few r)),
          of_decide_eq_true h ▸ new x m⟩
    exact total ▸ bans_few three (fun r => L.countP (role · = r)) _ _ each
  · suffices ∀ made, Legal (fun made x => (role x).Banned (made.map role)) made →
      Sealed (made.map role) from this _ legal
    intro made legal
    induction made with
    | nil => simp [Sealed]
    | cons e made ih =>
      have sealed := ih legal.1; have allowed : ¬(role e).Banned (made.map role) := legal.2
      rw [map_cons]; revert sealed allowed; generalize made.map role = roles
      cases role e <;> simp [Sealed, Banned] <;> grind

variable {V W : Type} [DecidableEq W] {φ : V → W} {s t : W}

/-- Some colouring parts `s` from `t`, and is constant on each edge. -/
def Parted (φ : V → W) (s t : W) (made : List (V × V)) : Prop :=
  ∃ g : W → Bool, g s = true ∧ g t = false ∧ ∀ e ∈ made, g (φ e.1) = g (φ e.2)

/-- A peeled vertex takes the colour of its one neighbour. -/
theorem parted_vertex {v made} (inner : v ∉ [s, t]) (one : (made.filter (leaves φ v)).length ≤ 1)
    (rest : Parted φ s t (made.filter (!leaves φ v ·))) : Parted φ s t made := by
  obtain ⟨g, gs, gt, same⟩ := rest
  obtain ⟨u, next⟩ : ∃ u, ∀ e ∈ made.filter (leaves φ v), between φ v u e := by
    match h : made.filter (leaves φ v), one with
    | [], _ => exact ⟨v, nofun⟩
    | [e], _ =>
      have := (mem_filter.1 (h ▸ mem_singleton_self e)).2
      exact ⟨if φ e.1 = v then φ e.2 else φ e.1, by grind [leaves, between]⟩
  refine ⟨fun x => if x = v then g u else g x, by grind, by grind, fun e m => ?_⟩
  have := same e; have := next e; grind [leaves, between]

theorem Peels.guards {E} (h : Peels φ q s t E) : Guards q E (Parted φ s t) := by
  induction h with
  | apart h =>
    obtain ⟨g, gs, gt, same⟩ := colouring_of_not_linked h
    exact .concede fun made m => ⟨g, gs, gt, fun e k => same _ (mem_map_of_mem (m e k))⟩
  | vertex v inner few _ ih =>
    exact .sum (leaves φ v) (guards_vertex (by rwa [← countP_eq_length_filter])) ih fun _ _ => parted_vertex inner
  | @pair E a b c a' b' three ha hb _ edges n1 n2 n3 n4 n5 _ ih =>
    let P := fun e => leaves φ a e || leaves φ b e
    let Has := fun
      | aa => between φ a a' | bb => between φ b b' | ab => between φ a b | ac => between φ a c | bc => between φ b c
    obtain ⟨role, has⟩ : ∃ role : V × V → Role, ∀ e ∈ E, P e → Has (role e) e :=
      ⟨fun e => if Has aa e then aa else if Has bb e then bb else if Has ab e then ab else if Has ac e then ac else bc,
        fun e m h => by have := edges e m h; simp only; (repeat' split) <;> simp_all [Has]⟩
    refine .sum P (guards_pair role three fun r => ?_) ih fun made mem sealed ⟨g, gs, gt, same⟩ => ?_
    · rw [countP_filter]
      refine Nat.le_trans (countP_mono_left (q := Has r) fun e m h => by have := has e m; grind) ?_
      cases r <;> assumption
    have listed : ∀ e ∈ made, P e → role e ∈ (made.filter P).map role :=
      fun e m h => mem_map_of_mem (mem_filter.2 ⟨m, h⟩)
    generalize (made.filter P).map role = roles at sealed listed
    let gb := if bb ∈ roles then g b' else g c
    let ga := if aa ∈ roles then g a' else if ac ∈ roles then g c else gb
    simp only [mem_cons, not_mem_nil, or_false, not_or] at ha hb
    clear ih edges n1 n2 n3 n4 n5
    refine ⟨fun x => if x = a then ga else if x = b then gb else g x, by grind, by grind, fun e m => ?_⟩
    cases h : P e
    · have := same e (mem_filter.2 ⟨m, by simp [h]⟩); clear has listed same; grind [leaves]
    · have has := has e (mem e m) h; have listed := listed e m h
      clear same h
      simp only [Sealed, Banned] at sealed
      revert has listed; cases role e <;> simp only [Has, between, ga, gb] <;> grind

theorem peelingSound : PeelingSound := by
  intro V W _ G φ q s t first free made sources targets contracted peels
  obtain ⟨ban, start, few, safe⟩ := peels.guards
  refine Guards.wins ⟨ban, start, few, fun more legal mem => ?_⟩ first
  obtain ⟨g, gs, gt, same⟩ := safe more legal mem
  exact not_joins_of_colouring (g ∘ φ) (b := true) (by grind) (by grind) (by grind)

end Crossing
