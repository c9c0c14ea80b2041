import Proofs.Allowances
import Proofs.Forcing
/-! The box game of Chvátal and Erdős, solved from any position.

The excess of some boxes is the most by which any n of them outweigh the first n allowances. In that form it does not
depend on their order, and each of the attacker's moves changes it by at most one. -/
namespace Crossing
open List Side
variable {α : Type} {a b c : Nat} {S L O : List (List α)} {Goal : List α → Prop}

/-- The boxes have an excess of at most `c`. -/
def Light (a b c : Nat) (S : List (List α)) : Prop := ∀ T U, T ++ U ~ S → T.flatten.length ≤ allowed a b T.length + c

theorem Light.part (h : Light a b c L) (split : S ++ O ~ L) : Light a b c S :=
  fun T U k => h T (U ++ O) (by count [split, k])

theorem Light.perm (h : Light a b c L) (same : S ~ L) : Light a b c S := fun T U k => h T U (k.trans same)

theorem Light.mono {d} (h : Light a b c S) (l : c ≤ d) : Light a b d S := fun T U k => by have := h T U k; omega

theorem light_of_small {size} (small : ∀ B ∈ S, B.length ≤ size) (h : ∀ n, n * size ≤ allowed a b n + c) :
    Light a b c S := fun T U k => by
  refine Nat.le_trans ?_ (h _)
  have small := fun B m => small B (k.mem_iff.1 (mem_append_left _ m))
  clear k
  induction T with
  | nil => simp
  | cons B T ih =>
    rw [forall_mem_cons] at small; have := ih small.2
    simp only [flatten_cons, length_append, length_cons, Nat.succ_mul]; omega

/-- A move in a box that is above every allowance lowers the excess. -/
theorem Light.take {e B} (h : Light a b (c + 1) ((e :: B) :: O)) (large : allowance a b O.length ≤ B.length) :
    Light a b c (B :: O) := fun T U k => by
  rcases split_cons k with ⟨T', t, k⟩ | ⟨U', -, k⟩
  · have := h (_ :: T') U (k.cons _)
    rw [← t.flatten.length_eq, ← t.length_eq]; simp only [flatten_cons, length_append, length_cons] at *; omega
  · have := h (_ :: T) U' (k.cons _)
    have := allowance_mono (a := a) (b := b) (show T.length ≤ O.length from k.length_eq ▸ by simp)
    simp only [flatten_cons, length_append, length_cons, allowed] at *; omega

/-- No move lowers it by more than one. -/
theorem Light.untake {B C : List α} (h : Light a b c (B :: O)) (len : C.length = B.length + 1) :
    Light a b (c + 1) (C :: O) := fun T U k => by
  rcases split_cons k with ⟨T', t, k⟩ | ⟨U', -, k⟩
  · have := h (_ :: T') U (k.cons _)
    rw [← t.flatten.length_eq, ← t.length_eq]; simp only [flatten_cons, length_append, length_cons] at *; omega
  · have := h T (B :: U') (perm_middle.trans (k.cons _)); omega

/-! ## The criterion, in any order -/

abbrev Rising (L : List (List α)) : Prop := L.Pairwise (·.length ≤ ·.length)

theorem light_excess (rising : Rising S) : Light a b (excess a b (S.map length)) S := by
  induction S with
  | nil => intro T U k; simp [(append_eq_nil_iff.1 k.eq_nil).1]
  | cons B S ih =>
    have ih := ih rising.of_cons
    intro T U k
    simp only [map_cons, excess, length_map]
    rcases split_cons k with ⟨T', t, k⟩ | ⟨U', -, k⟩
    · rw [← t.flatten.length_eq, ← t.length_eq]
      obtain _ | ⟨C, U⟩ := U
      · have := ih T' [] k; rw [← k.length_eq]
        simp only [flatten_cons, length_append, length_cons, allowed, append_nil] at *; omega
      · have := ih (C :: T') U (perm_middle.symm.trans k)
        have := rel_of_pairwise_cons rising (k.mem_iff.1 (show C ∈ _ by simp))
        simp only [flatten_cons, length_append, length_cons] at *; omega
    · have := ih T U' k; omega

theorem Light.excess_le (h : Light a b c S) (rising : Rising S) : excess a b (S.map length) ≤ c := by
  induction S with
  | nil => exact Nat.zero_le _
  | cons B S ih =>
    simp only [map_cons, excess, length_map]
    by_cases small : B.length ≤ allowance a b S.length
    · have := ih (h.part (O := [B]) (perm_append_singleton _ _)) rising.of_cons; omega
    · have total := h (B :: S) [] (by simp)
      have := excess_of_large (a := a) (b := b) (S.map length)
        (forall_mem_map.2 fun C m => by have := rel_of_pairwise_cons rising m; rw [length_map]; omega)
      simp only [length_flatten, map_cons, sum_cons, length_cons, allowed, length_map] at total this; omega

theorem sublist_of_split (split : S ++ O ~ L) : ∃ S', S' ~ S ∧ S' <+ L :=
  exists_perm_sublist (sublist_append_left S O) split

/-- For some t, some bt + 1 boxes have an excess of at most `k` moves and t turns. -/
def Winnable (a b k : Nat) (L : List (List α)) : Prop :=
  ∃ t S O, S ++ O ~ L ∧ S.length = b * t + 1 ∧ Light a b (k + a * t) S

theorem Winnable.perm {k} (h : Winnable a b k S) (same : S ~ L) : Winnable a b k L :=
  let ⟨t, S, O, split, rest⟩ := h; ⟨t, S, O, split.trans same, rest⟩

theorem fills_iff {k} (rising : Rising L) : Fills a b k (L.map length) ↔ Winnable a b k L := by
  constructor
  · intro ⟨t, len, few⟩
    exact ⟨t, L.take (b * t + 1), L.drop (b * t + 1), by simp, length_take_of_le (by simpa using len),
      (light_excess (rising.sublist (take_sublist _ _))).mono (by rwa [map_take])⟩
  · intro ⟨t, S, O, split, len, light⟩
    obtain ⟨S', same, sub⟩ := sublist_of_split split
    have least := excess_smallest (a := a) (b := b) (sub.map length) (pairwise_map.2 rising)
    rw [length_map, same.length_eq, len] at least
    exact ⟨t, by rw [length_map, ← len, ← same.length_eq]; exact sub.length_le,
      Nat.le_trans least ((light.perm same).excess_le (rising.sublist sub))⟩

/-! ## The attacker -/

/-- An edge that is claimed lies outside the boxes, or in one of them. -/
theorem in_some_box {e : α} {U rest} (h : e :: rest ~ L.flatten ++ U) :
    (∃ U', rest ~ L.flatten ++ U') ∨ ∃ B C O, e :: B ~ C ∧ C :: O ~ L ∧ rest ~ B ++ O.flatten ++ U := by
  rcases mem_append.1 (h.mem_iff.1 mem_cons_self) with m | m
  · obtain ⟨C, hC, he⟩ := mem_flatten.1 m
    obtain ⟨O, o⟩ := perm_cons_of_mem hC
    obtain ⟨B, r⟩ := perm_cons_of_mem he
    exact .inr ⟨B, C, O, r, o, by count [h, o.flatten, r]⟩
  · obtain ⟨U', r⟩ := perm_cons_of_mem m
    exact .inl ⟨U', by count [h, r]⟩

/-- Each of the defender's edges spoils at most one box. -/
theorem unspoilt {n} {T U left : List α} (split : T ++ left ~ L.flatten ++ U) (enough : n + T.length ≤ L.length) :
    ∃ S O U', S ++ O ~ L ∧ S.length = n ∧ S.flatten ++ U' ~ left := by
  induction T generalizing L U with
  | nil =>
    exact ⟨L.take n, L.drop n, (L.drop n).flatten ++ U, by simp, length_take_of_le enough,
      by rw [← append_assoc, ← flatten_append, take_append_drop]; exact split.symm⟩
  | cons e T ih =>
    rw [length_cons] at enough
    rcases in_some_box (rest := T ++ left) split with ⟨U', k⟩ | ⟨B, C, L', -, o, k⟩
    · exact ih k (by omega)
    · obtain ⟨S, O, U', s, rest⟩ := @ih L' (B ++ U) (by count [k]) (by rw [← o.length_eq, length_cons] at enough; omega)
      exact ⟨S, C :: O, U', perm_middle.trans ((s.cons C).trans o), rest⟩

/-- The boxes are free, and any whole one reaches the goal. -/
def Attacks (Goal : List α → Prop) (L : List (List α)) (free mine : List α) : Prop :=
  (∃ U, L.flatten ++ U ~ free) ∧ ∀ B ∈ L, ∀ A U, B ++ U ~ A → Goal (A ++ mine)

theorem Attacks.after {n free mine T left} (h : Attacks Goal L free mine) (split : T ++ left ~ free)
    (enough : n + T.length ≤ L.length) : ∃ S O, S ++ O ~ L ∧ S.length = n ∧ Attacks Goal S left mine :=
  let ⟨⟨_, u⟩, goal⟩ := h
  let ⟨S, O, U, s, len, u⟩ := unspoilt (split.trans u.symm) enough
  ⟨S, O, s, len, ⟨U, u⟩, fun B m => goal B (s.mem_iff.1 (mem_append_left _ m))⟩

/-- The attacker plays in any box that is above the greatest allowance, until the excess is at most t turns. -/
theorem wear_down (hb : 1 ≤ b) {t}
    (worn : ∀ k (S : List (List α)) free mine, S.length = b * t + 1 → Light a b (a * t) S → Attacks Goal S free mine →
      Forces a b Goal k free mine) (k) :
    ∀ (S : List (List α)) free mine, S.length = b * t + 1 → Light a b (k + a * t) S → Attacks Goal S free mine →
      Forces a b Goal k free mine := by
  induction k with
  | zero => simpa using worn 0
  | succ k ih =>
    intro S free mine len light attacks
    by_cases small : ∀ B ∈ S, B.length ≤ allowance a b (b * t)
    · exact worn _ S _ _ len (light_of_small small fun n => mul_allowance_le hb n t) attacks
    simp only [Classical.not_forall] at small
    obtain ⟨_ | ⟨e, B⟩, m, large⟩ := small
    · simp at large
    obtain ⟨O, o⟩ := perm_cons_of_mem m
    obtain ⟨⟨U, u⟩, goal⟩ := attacks
    have others : O.length = b * t := by simpa [← o.length_eq] using len
    refine .take (e := e) (R := B ++ O.flatten ++ U) (by count [u, o.flatten]) (ih (B :: O) _ _ (by simpa)
      (.take (e := e) ((light.perm o).mono (by omega)) (by simp only [others, length_cons] at *; omega))
      ⟨⟨U, .refl _⟩, forall_mem_cons.2 ⟨fun A W w => ?_, fun C m A W w => ?_⟩⟩)
    · simpa using goal _ m (A ++ [e]) W (by count [w])
    · simpa using goal C (o.mem_iff.1 (mem_cons_of_mem _ m)) (A ++ [e]) (e :: W) (by count [w])

theorem attack (hb : 1 ≤ b) (t) : ∀ k (S : List (List α)) free mine, S.length = b * t + 1 → Light a b (k + a * t) S →
    Attacks Goal S free mine → Forces a b Goal k free mine := by
  induction t with
  | zero =>
    refine wear_down hb fun k S free mine len light attacks => ?_
    obtain ⟨B, rfl⟩ := length_eq_one_iff.1 len
    obtain rfl : B = [] := by simpa [allowed, allowance] using light [B] [] (.refl _)
    exact .now [] free (.refl _) (Nat.zero_le _) (attacks.2 [] mem_cons_self [] [] .nil)
  | succ t ih =>
    refine wear_down hb fun k S free mine len light attacks =>
      .later [] free (.refl _) (Nat.zero_le _) fun T left split few => ?_
    obtain ⟨S', O, s, len, attacks⟩ := attacks.after (n := b * t + 1) split (by rw [len, Nat.mul_succ]; omega)
    exact ih a S' _ _ len ((light.part s).mono (by rw [Nat.mul_succ]; omega)) attacks

theorem attack_now (hb : 1 ≤ b) {k free mine} (h : Winnable a b k L) (attacks : Attacks Goal L free mine) :
    Forces a b Goal k free mine :=
  let ⟨t, S, O, split, len, light⟩ := h
  let ⟨⟨U, u⟩, goal⟩ := attacks
  attack hb t k S _ _ len light ⟨⟨O.flatten ++ U,
    by rw [← append_assoc, ← flatten_append]; exact (split.flatten.append_right U).trans u⟩,
    fun B m => goal B (split.mem_iff.1 (mem_append_left _ m))⟩

/-- The defender can do no better than to spoil the smallest boxes. -/
theorem attack_later (hb : 1 ≤ b) {k free mine} (rising : Rising L) (h : Fills a b a ((L.map length).drop k))
    (attacks : Attacks Goal L free mine) : Awaits a b Goal k free mine := by
  obtain ⟨t, len, few⟩ := h
  rw [length_drop, length_map] at len
  intro T left split short
  have first : Attacks Goal (L.take (k + (b * t + 1))) free mine :=
    let ⟨⟨U, u⟩, goal⟩ := attacks
    ⟨⟨(L.drop (k + (b * t + 1))).flatten ++ U, by rwa [← append_assoc, ← flatten_append, take_append_drop]⟩,
      fun B m => goal B (mem_of_mem_take m)⟩
  obtain ⟨S, O, s, size, attacks⟩ := first.after (n := b * t + 1) split (by rw [length_take]; omega)
  obtain ⟨S', same, sub⟩ := sublist_of_split s
  have rising : Rising (L.take (k + (b * t + 1))) := rising.sublist (take_sublist _ _)
  refine attack hb t a S _ _ size
    (((light_excess (rising.sublist sub)).perm same.symm).mono (Nat.le_trans ?_ few)) attacks
  refine excess_largest (X := (L.map length).take k) ?_ ?_ (by simp [same.length_eq]; omega) <;>
    rw [← take_add, ← map_take]
  · exact sub.map _
  · exact pairwise_map.2 rising

/-! ## The defender -/

def Meets (A : List α) (L : List (List α)) : Prop := ∀ B ∈ L, ∃ e ∈ B, e ∈ A

theorem Winnable.mono {k l} (h : Winnable a b k L) (le : k ≤ l) : Winnable a b l L :=
  let ⟨t, S, O, split, len, light⟩ := h; ⟨t, S, O, split, len, light.mono (by omega)⟩

theorem Winnable.untake {k} {e : α} {B C} (h : Winnable a b k (B :: O)) (same : e :: B ~ C) :
    Winnable a b (k + 1) (C :: O) := by
  obtain ⟨t, S, U, split, len, light⟩ := h
  rcases split_cons split with ⟨S', s, split⟩ | ⟨U', -, split⟩
  · exact ⟨t, C :: S', U, split.cons C, by simpa [← s.length_eq] using len,
      ((light.perm s).untake (by simpa using same.length_eq.symm)).mono (by omega)⟩
  · exact ⟨t, S, C :: U', perm_middle.trans (split.cons C), len, light.mono (by omega)⟩

/-- The attacker's moves leave smaller boxes, which are no nearer to a win than those moves allow. -/
theorem nibble {T U left : List α} (split : T ++ left ~ L.flatten ++ U) (safe : ¬Winnable a b T.length L) :
    ∃ L' U', L'.flatten ++ U' ~ left ∧ ¬Winnable a b 0 L' ∧ L'.length = L.length ∧ ∀ A, Meets A L' → Meets A L := by
  induction T generalizing L U with
  | nil => exact ⟨L, U, split.symm, safe, rfl, fun _ h => h⟩
  | cons e T ih =>
    rcases in_some_box split with ⟨U', k⟩ | ⟨B, C, O, r, o, k⟩
    · exact ih k fun h => safe (h.mono (Nat.le_succ _))
    obtain ⟨L', U', s, safe, len, meets⟩ := @ih (B :: O) U k fun h => safe ((h.untake r).perm o)
    refine ⟨L', U', s, safe, len.trans o.length_eq, fun A h D m => ?_⟩
    obtain ⟨⟨x, inside, mine⟩, others⟩ := forall_mem_cons.1 (meets A h)
    rcases mem_cons.1 (o.mem_iff.2 m) with rfl | m
    · exact ⟨x, r.mem_iff.1 (mem_cons_of_mem _ inside), mine⟩
    · exact others D m

theorem one_of_each (full : [] ∉ L) : ∃ K R, K ++ R ~ L.flatten ∧ K.length = L.length ∧ Meets K L := by
  induction L with
  | nil => exact ⟨[], [], .nil, rfl, nofun⟩
  | cons B L ih =>
    obtain ⟨K, R, split, len, meets⟩ := ih fun m => full (mem_cons_of_mem _ m)
    obtain _ | ⟨e, B⟩ := B
    · exact (full mem_cons_self).elim
    exact ⟨e :: K, B ++ R, by count [split], by simpa, forall_mem_cons.2 ⟨⟨e, by simp⟩,
      fun C m => (meets C m).imp fun _ => .imp_right (mem_cons_of_mem _)⟩⟩

/-- The boxes are free, and an edge of each reaches the goal. -/
def Spoils (Goal : List α → Prop) (L : List (List α)) (free mine : List α) : Prop :=
  (∃ U, L.flatten ++ U ~ free) ∧ ∀ A, Meets A L → Goal (A ++ mine)

theorem spoil_first {k free mine} (full : [] ∉ L) (spoils : Spoils Goal L free mine)
    (next : ∀ free mine, Spoils Goal (L.drop k) free mine → Awaits b a Goal a free mine) :
    Forces b a Goal k free mine := by
  obtain ⟨⟨U, u⟩, goal⟩ := spoils
  obtain ⟨K, R, split, len, meets⟩ := one_of_each (L := L.take k) fun m => full (mem_of_mem_take m)
  rw [← take_append_drop k L, flatten_append] at u
  refine .later K ((L.drop k).flatten ++ (R ++ U)) (by count [u, split]) (len ▸ length_take_le _ _)
    (next _ _ ⟨⟨_, .refl _⟩, fun A h => append_assoc .. ▸ goal (A ++ K) fun B m => ?_⟩)
  rcases mem_append.1 (take_append_drop k L ▸ m) with m | m
  · exact (meets B m).imp fun _ => .imp_right (mem_append_right _)
  · exact (h B m).imp fun _ => .imp_right (mem_append_left _)

theorem defend (hb : 1 ≤ b) {k free mine} (safe : ¬Winnable a b k L) (spoils : Spoils Goal L free mine) :
    Awaits b a Goal k free mine := by
  induction hn : L.length using Nat.strongRecOn generalizing L k free mine with | _ n ih
  intro T left split few
  obtain ⟨⟨U, u⟩, goal⟩ := spoils
  obtain ⟨L', U', u, safe, len, meets⟩ := nibble (split.trans u.symm) fun h => safe (h.mono few)
  obtain ⟨S, same, rising⟩ : ∃ S, S ~ L' ∧ Rising S := ⟨_, mergeSort_perm L' (·.length ≤ ·.length),
    (pairwise_mergeSort (by grind) (by grind) L').imp of_decide_eq_true⟩
  have goal := fun A (h : Meets A S) => goal A (meets A fun B m => h B (same.mem_iff.2 m))
  by_cases none : S = []
  · exact .now [] left (.refl _) (Nat.zero_le _) (goal [] (none ▸ nofun))
  refine spoil_first (L := S) (fun m => ?_) ⟨⟨U', (same.flatten.append_right U').trans u⟩, goal⟩ fun free mine spoils =>
    ih _ (by have := length_pos_iff.2 none; have := same.length_eq; rw [length_drop]; omega) (fun h => ?_) spoils rfl
  · obtain ⟨O, o⟩ := perm_cons_of_mem (same.mem_iff.1 m)
    exact safe ⟨0, [[]], O, o, rfl, light_of_small (size := 0) (by simp) (by simp)⟩
  · have := (fills_iff (rising.sublist (drop_sublist _ _))).2 h
    exact safe (((fills_iff rising).1 (.undrop hb (pairwise_map.2 rising) (map_drop ▸ this))).perm same)

/-! ## On a graph -/

theorem boxLemma : BoxLemma := by
  intro V G p q attacker mover k free made unused boxes hp hq split full rising
  have hb := attacker.other.bias_pos hp hq
  refine ⟨fun criterion won => ?_, fun criterion e joins => ?_⟩
  · have attacks : Attacks (Reached (G.WonBy free made · attacker)) boxes free [] :=
      ⟨⟨_, split⟩, fun B m A U u => ⟨B, U, by simpa, won B m⟩⟩
    exact winsMidTurn_of_forces hp hq (won_suffices attacker)
      (fun e => attack_now hb ((fills_iff rising).1 (by simpa [e] using criterion)) attacks)
      fun e => attack_later hb rising (by simpa [e] using criterion) attacks
  · subst e
    have spoils : Spoils (Meets · boxes) boxes free [] := ⟨⟨_, split⟩, by simp⟩
    refine winsMidTurn_of_forces hp hq (Goal := (Meets · boxes))
      (fun A _ _ h => iff_of_true (joins A (by simpa [Meets] using h)) rfl)
      (fun e => spoil_first full spoils fun _ _ => defend hp fun h => criterion ?_)
      fun e => defend hp (fun h => criterion ?_) spoils
    · simpa [e, Side.bias, Side.other] using (fills_iff (rising.sublist (drop_sublist _ _))).2 h
    · obtain rfl : mover = breaker := by cases mover <;> simp_all
      exact (fills_iff rising).2 h

end Crossing
