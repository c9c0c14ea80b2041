import Proofs.Rounds
import Proofs.Boxes
/-! The block lemma. If the attacker could not force a win, her strategy would lead to a game of the kind that
`Rounds.lean` rules out. -/
namespace Crossing
open List Side
variable {V : Type} {Goal : List (V × V) → Prop} {a b c : Nat} {S : List (Block (V × V))} {free mine : List (V × V)}

theorem WinsBlock.perm {left} : ∀ {k}, WinsBlock Goal c k free mine → left ~ free → WinsBlock Goal c k left mine
  | 0, h, _ => h
  | _ + 1, h, same => h.imp_right fun ⟨e, rest, split, next⟩ => ⟨e, rest, split.trans same.symm, next⟩

theorem WinsBlock.alone {k} (h : WinsBlock Goal (c + 1) k free mine) :
    ∃ K R, K ++ R ~ free ∧ K.length ≤ k ∧ Goal (K ++ mine) := by
  induction k generalizing free mine with
  | zero => exact ⟨[], free, .refl _, Nat.le_refl _, h⟩
  | succ k ih =>
    obtain h | ⟨e, rest, split, next⟩ := h
    · exact ⟨[], free, .refl _, Nat.zero_le _, h⟩
    · obtain ⟨K, R, s, few, goal⟩ := ih (next [] rest (.refl _) (Nat.succ_pos _))
      exact ⟨K ++ [e], R, by count [s, split], by simpa, by simpa⟩

/-- The attacker still wins the block if she loses fewer edges than it has lives. -/
structure Block.Live (Goal : List (V × V) → Prop) (c : Nat) (mine : List (V × V)) (B : Block (V × V)) : Prop where
  lives : 1 ≤ B.lives ∧ B.lives ≤ c
  owned : ∃ U, B.mine ++ U ~ mine
  wins : ∀ lost left, lost ++ left ~ B.free → lost.length < B.lives → WinsBlock Goal c B.need left B.mine

/-- The blocks are live, and their edges are free. -/
def InPlay (Goal : List (V × V) → Prop) (c : Nat) (S : List (Block (V × V))) (free mine : List (V × V)) : Prop :=
  (∃ U, S.flatMap (·.free) ++ U ~ free) ∧ ∀ B ∈ S, B.Live Goal c mine

theorem InPlay.finish {k B} (h : InPlay Goal c S free mine) (m : B ∈ S) (fits : B.need ≤ k) :
    Forces a b (Reached Goal) k free mine := by
  obtain ⟨⟨U, u⟩, live⟩ := h
  obtain ⟨lives, ⟨W, w⟩, wins⟩ := live B m
  obtain ⟨O, o⟩ := perm_cons_of_mem m
  obtain ⟨c, rfl⟩ : ∃ d, c = d + 1 := ⟨c - 1, by omega⟩
  obtain ⟨K, R, s, few, goal⟩ := (wins [] B.free (.refl _) lives.1).alone
  have o := o.flatMap_right (·.free); rw [flatMap_cons] at o
  exact .now K (R ++ O.flatMap (·.free) ++ U) (by count [s, u, o]) (by omega) ⟨_, W, by count [w], goal⟩

/-- Her move in a block, unless it is won already. -/
theorem InPlay.move {k B O} (h : InPlay Goal c S free mine) (split : B :: O ~ S)
    (no : ¬Forces a b (Reached Goal) k free mine) :
      ∃ e rest B', e :: rest ~ free ∧ B.need = B'.need + 1 ∧ B'.lives = c ∧
      InPlay Goal c (B' :: O) rest (e :: mine) := by
  have m := split.mem_iff.1 mem_cons_self
  obtain ⟨n, need⟩ := Nat.exists_eq_succ_of_ne_zero (n := B.need) fun e => no (h.finish m (by omega))
  obtain ⟨⟨U, u⟩, live⟩ := h
  obtain ⟨lives, ⟨W, w⟩, wins⟩ := live B m
  obtain goal | ⟨e, rest, s, next⟩ := need ▸ wins [] B.free (.refl _) lives.1
  · exact (no (.now [] free (.refl _) (Nat.zero_le _) ⟨_, W, w, goal⟩)).elim
  have o := split.flatMap_right (·.free); rw [flatMap_cons] at o
  refine ⟨e, rest ++ O.flatMap (·.free) ++ U, ⟨rest, e :: B.mine, n, c⟩, by count [s, u, o], need, rfl, ⟨U, .refl _⟩,
    forall_mem_cons.2 ⟨⟨by simp only; omega, ⟨W, w.cons e⟩, next⟩, fun C m => ?_⟩⟩
  obtain ⟨lives, ⟨W, w⟩, wins⟩ := live C (split.mem_iff.1 (mem_cons_of_mem _ m))
  exact ⟨lives, ⟨e :: W, by count [w]⟩, wins⟩

/-- One edge of the defender takes at most one life. -/
theorem InPlay.hit {e rest} (h : InPlay Goal c S free mine) (split : e :: rest ~ free) :
    ∃ S', InPlay Goal c S' rest mine ∧ Damage 1 S S' := by
  obtain ⟨⟨U, u⟩, live⟩ := h
  rcases split_cons (u.trans split.symm) with ⟨A, r, s⟩ | ⟨U', -, s⟩
  case inr => exact ⟨S, ⟨⟨U', s⟩, live⟩, by intros; omega, fun _ h => h⟩
  obtain ⟨B, m, inside⟩ := mem_flatMap.1 (r.mem_iff.1 mem_cons_self)
  obtain ⟨O, o⟩ := perm_cons_of_mem m
  obtain ⟨F, f⟩ := perm_cons_of_mem inside
  have edges := o.flatMap_right (·.free); rw [flatMap_cons] at edges
  obtain ⟨⟨lives, owned, wins⟩, others⟩ := forall_mem_cons.1 fun C m => live C (o.mem_iff.1 m)
  have top := fun k (h : NeedAtMost k S) => forall_mem_cons.1 fun C m => h C (o.mem_iff.1 m)
  by_cases spoilt : B.lives = 1
  · exact ⟨O, ⟨⟨F ++ U, by count [r, s, f, edges]⟩, others⟩,
      fun k z _ => by rw [← weight_perm o, weight_cons]; split <;> omega, fun k h => (top k h).2⟩
  refine ⟨{ B with free := F, lives := B.lives - 1 } :: O, ⟨⟨U, by rw [flatMap_cons]; count [r, s, f, edges]⟩,
    forall_mem_cons.2 ⟨⟨by simp only; omega, owned, fun lost left k few => ?_⟩, others⟩⟩,
    fun k z _ => by simp only [← weight_perm o, weight_cons]; split <;> omega, fun k h => forall_mem_cons.2 (top k h)⟩
  exact wins (e :: lost) left ((k.cons e).trans f) (by simp only [length_cons] at few ⊢; omega)

theorem InPlay.damage {T left} (h : InPlay Goal c S free mine) (split : T ++ left ~ free) (few : T.length ≤ b) :
    ∃ S', InPlay Goal c S' left mine ∧ Damage b S S' := by
  induction T generalizing S free b with
  | nil => exact ⟨S, ⟨h.1.imp fun _ u => u.trans split.symm, h.2⟩, by intros; omega, fun _ h => h⟩
  | cons e T ih =>
    rw [length_cons] at few
    obtain ⟨S₁, h, w₁, n₁⟩ := h.hit (rest := T ++ left) split
    obtain ⟨S₂, h, w₂, n₂⟩ := ih (b := b - 1) h (.refl _) (by omega)
    exact ⟨S₂, h, fun k z l => by have := w₁ k z l; have := w₂ k z l; omega, fun k h => n₂ k (n₁ k h)⟩

theorem exists_neediest {α} {S : List (Block α)} (some : S ≠ []) : ∃ B ∈ S, NeedAtMost B.need S :=
  let ⟨B, m, e⟩ := mem_map.1 (max_mem (l := S.map (·.need)) (by simpa))
  ⟨B, m, fun _ k => e ▸ le_max_of_mem (mem_map_of_mem k)⟩

theorem InPlay.loss (ha : 1 ≤ a) {l} (h : InPlay Goal c S free mine) (some : S ≠ [])
    (no : ¬Forces a b (Reached Goal) (l + 1) free mine) : ∃ needs turns, Loss a b c (l + 1) S needs turns := by
  induction hn : free.length using Nat.strongRecOn generalizing S free mine l with | _ n ih
  obtain ⟨B, m, top⟩ := exists_neediest some
  obtain ⟨O, o⟩ := perm_cons_of_mem m
  obtain ⟨e, rest, B', split, less, full, next⟩ := h.move o no
  suffices ∃ needs turns, Loss a b c l (B' :: O) needs turns from
    let ⟨_, _, loss⟩ := this; ⟨_, _, .move o top less (h.2 B m).lives.2 full loss⟩
  have no := mt (Forces.take split) no
  have shorter : rest.length < n := by rw [← hn, ← split.length_eq]; simp
  obtain _ | l := l
  case succ => exact ih _ shorter next nofun no rfl
  have := mt (Forces.later (k := 0) [] rest (.refl _) (Nat.le_refl _)) no
  simp only [Classical.not_forall] at this
  obtain ⟨T, left, split, few, no⟩ := this
  obtain ⟨S', next, damage⟩ := next.damage split few
  by_cases none : S' = []
  · exact ⟨_, _, .last (none ▸ damage)⟩
  obtain ⟨a, rfl⟩ : ∃ d, a = d + 1 := ⟨a - 1, by omega⟩
  obtain ⟨_, _, loss⟩ := ih _ (by rw [← split.length_eq, length_append] at shorter; omega) next none no rfl
  exact ⟨_, _, .reply damage none (fun C m => Nat.lt_of_not_le fun fits => no (next.finish m fits)) loss⟩

/-- If a turn cannot spoil a block, one is enough. -/
theorem one_block (ha : 1 ≤ a) (weak : b < c) {k F U} (h : WinsBlock Goal c k F mine) (split : F ++ U ~ free) :
    Forces a b (Reached Goal) a free mine := by
  have done : ∀ {free mine}, Goal mine → Forces a b (Reached Goal) a free mine :=
    fun h => .now [] _ (.refl _) (Nat.zero_le _) ⟨_, [], by simp, h⟩
  induction k generalizing F U free mine with
  | zero => exact done h
  | succ k ih =>
    obtain h | ⟨e, rest, s, next⟩ := h
    · exact done h
    refine .later [e] (rest ++ U) (by count [s, split]) ha fun T left t few => ?_
    obtain ⟨lost, _, kept, _, l, k, r, -⟩ := refinement _ t
    exact ih (next lost kept r (by have := l.length_eq; rw [length_append] at this; omega)) k

theorem many_blocks (ha : 1 ≤ a) (hc : 2 ≤ c) (fast : b < c * a) {K U} {blocks : List (List (V × V))}
    (split : blocks.flatten ++ U ~ free) (wins : ∀ B ∈ blocks, WinsBlock Goal c K B [])
    (enough : enoughBlocks a b c K ≤ blocks.length) : Forces a b (Reached Goal) a free [] := by
  obtain _ | ⟨F, others⟩ := blocks
  · unfold enoughBlocks at enough; split at enough <;> simp at enough
  by_cases weak : b < c
  · exact one_block ha weak (wins F mem_cons_self) (U := others.flatten ++ U) (by simpa using split)
  have start : InPlay Goal c ((F :: others).map (⟨·, [], K, 1⟩)) free [] :=
    ⟨⟨U, by simpa [flatMap_map] using split⟩, forall_mem_map.2 fun B m => ⟨by simp only; omega, ⟨[], .nil⟩,
      fun lost left s few => by
        obtain rfl : lost = [] := by simpa using few
        exact (wins B m).perm s⟩⟩
  by_cases quick : K ≤ a
  · exact start.finish mem_cons_self quick
  obtain ⟨a, rfl⟩ : ∃ d, a = d + 1 := ⟨a - 1, by omega⟩
  refine Classical.byContradiction fun no => ?_
  obtain ⟨_, _, loss⟩ := start.loss ha nofun no
  have few := loss.few (K := K - 2) fast ha hc (forall_mem_map.2 fun _ _ => by simp only; omega)
  rw [length_map] at few; rw [enoughBlocks, if_neg weak] at enough; simp only at enough; omega

theorem blockLemma : BlockLemma := by
  intro V G p q attacker first c K free made unused blocks hp hq hc split wins a b fast enough
  have ha := attacker.bias_pos hp hq
  refine (winsMidTurn_of_forces hp hq (won_suffices attacker) ?_ fun other T left t few => ?_).whole
  · rintro rfl; exact many_blocks ha hc fast split wins (by simpa using enough)
  · obtain rfl := (first.cases attacker).resolve_left other
    rw [if_neg other] at enough
    obtain ⟨S, O, U, part, len, split⟩ := unspoilt (n := enoughBlocks a b c K) (t.trans split.symm) (by omega)
    exact many_blocks ha hc fast split (fun B m => wins B (part.mem_iff.1 (mem_append_left _ m)))
      (Nat.le_of_eq len.symm)

end Crossing
