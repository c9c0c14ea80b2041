import Proofs.Paths
/-! The budget lemma, on any graph.

The attacker's edges are added one at a time, each by relabelling a component. An open dart that is neither a gate nor
in its component's bracket goes on a list of debts, and each edge lengthens that list by at most one reply. -/
namespace Crossing
open List
variable {X : Type} (T : Family X) (F : X × X → Prop)

/-- The darts `F` that leave the component of a shore are gates, or on the list `D` of debts. -/
def Rooted (c : X → Label X) (D : List (X × X)) : Prop := (∀ s x, T.shore s x → c x = .inr s) ∧
  ∀ s a b, F (a, b) → c a = .inr s → c b ≠ .inr s → T.gate s (a, b) ∨ (a, b) ∈ D

/-- Those that leave any other component fit one bracket, or are on the list. -/
def Floating (c : X → Label X) (D : List (X × X)) : Prop :=
  ∀ k, ∃ B, T.bracket B ∧ ∀ a b, F (a, b) → c a = .inl k → c b ≠ .inl k → (a, b) ∈ B ∨ (a, b) ∈ D

/-- With the edges `L` added to the components of `c`, the debts number at most `n`. -/
def Settled (c : X → Label X) (L : List (X × X)) (n : Nat) : Prop :=
  ∃ c' D E, Rooted T F c' D ∧ Floating T F c' E ∧ D.length + E.length ≤ n ∧
    (∀ x y, c x = c y → c' x = c' y) ∧ ∀ d ∈ L, c' d.1 = c' d.2

variable {T F} {c : X → Label X}

theorem Settled.back {c₁ L L₁ n m} (h : Settled T F c₁ L₁ m) (hm : m ≤ n) (h1 : ∀ x y, c x = c y → c₁ x = c₁ y)
    (h2 : ∀ d ∈ L, d ∈ L₁ ∨ c₁ d.1 = c₁ d.2) : Settled T F c L n :=
  let ⟨c', D, E, r, f, l, k1, k2⟩ := h
  ⟨c', D, E, r, f, by omega, fun x y h => k1 _ _ (h1 x y h), fun d h => (h2 d h).elim (k2 d) (k1 _ _)⟩

variable [DecidableEq X]

/-- The components after the edge ab. That of `b` takes the label of `a`. -/
def merge (c : X → Label X) (a b x : X) : Label X := if c x = c b then c a else c x

/-- An edge joins a shore's component to a floating one. If it is a gate, the family closes the case. If it is a debt,
it is struck off, and the rest of the bracket goes on the list. -/
theorem root_step {a b s k D} (ha : c a = .inr s) (hb : c b = .inl k) (f1 : F (a, b)) (f2 : F (b, a))
    (r : Rooted T F c D) (f : Floating T F c []) :
    ∃ D', Rooted T F (merge c a b) D' ∧ Floating T F (merge c a b) [] ∧ D'.length ≤ D.length + T.reply := by
  obtain ⟨B, hB, cover⟩ := f k
  obtain ⟨r1, r2⟩ := r
  have hba : (b, a) ∈ B := by grind
  have ⟨D', hl, keep, new⟩ : ∃ D' : List (X × X), D'.length ≤ D.length + T.reply ∧ (∀ d ∈ D, d ≠ (a, b) → d ∈ D') ∧
      ∀ d ∈ B, d.2 ≠ a → ¬T.shore s d.2 → T.gate s d ∨ d ∈ D' := by
    rcases r2 s a b f1 ha (by grind) with h | h
    · obtain ⟨E, e1, e2⟩ := T.gates s B a b hB h hba (by grind)
      exact ⟨D ++ E, by grind, by grind, by grind⟩
    · have := length_erase_add h; have := length_erase_add hba; have := T.size B hB
      refine ⟨D.erase (a, b) ++ B.erase (b, a), by rw [length_append]; omega, ?_, ?_⟩
      · intro d h1 h2; simp [mem_erase_of_ne h2, h1]
      · intro d h1 h2 _; simp [mem_erase_of_ne (show d ≠ (b, a) by grind), h1]
  refine ⟨D', ⟨by grind [merge], ?_⟩, fun j => ?_, hl⟩
  · intro t u v; have := r2 t u v; have := cover u v; have := new (u, v); have := keep (u, v); have := r1 s v
    simp only [merge]; grind
  · obtain ⟨A, hA, h⟩ := f j
    exact ⟨A, hA, fun u v => by have := h u v; simp only [merge]; grind⟩

/-- An edge joins two brackets. Each of its darts is in its bracket or is a debt, which makes four cases. -/
theorem join_any {A B D : List (X × X)} {a b} (hA : T.bracket A) (hB : T.bracket B) (ne : a ≠ b)
    (h1 : (a, b) ∈ A ∨ (a, b) ∈ D) (h2 : (b, a) ∈ B ∨ (b, a) ∈ D) (O : X × X → Prop)
    (hO : ∀ d, O d → (d ∈ A ∨ d ∈ B ∨ d ∈ D) ∧ d.2 ≠ a ∧ d.2 ≠ b ∧ ¬O (d.2, d.1)) :
    ∃ C D' : List (X × X), T.bracket C ∧ D'.length ≤ D.length + T.reply ∧
      (∀ d ∈ D, d ≠ (a, b) → d ≠ (b, a) → d ∈ D') ∧ ∀ d, O d → d ∈ C ∨ d ∈ D' := by
  have := T.size A hA; have := T.size B hB
  have ne1 : ∀ d, O d → d ≠ (a, b) ∧ d ≠ (b, a) := fun d h => by have := hO d h; grind
  have er : ∀ (L : List (X × X)) d e, d ∈ L → d ≠ e → d ∈ L.erase e := fun L d e h k => (mem_erase_of_ne k).2 h
  by_cases ha : (a, b) ∈ A <;> by_cases hb : (b, a) ∈ B
  · obtain ⟨C, E, c1, c2, c3⟩ := T.joins A B a b hA hB ha hb (fun d => O d ∧ d ∉ D)
      (fun d h => by have := hO d h.1; grind)
    exact ⟨C, D ++ E, c1, by rw [length_append]; omega, by simp +contextual, fun d => by have := c3 d; grind⟩
  · have := length_erase_add (h2.resolve_left hb); have := length_erase_add ha
    refine ⟨B, D.erase (b, a) ++ A.erase (a, b), hB, by rw [length_append]; omega, by simp +contextual, fun d h => ?_⟩
    rcases (hO d h).1 with k | k | k <;> simp [k, ne1 d h]
  · have := length_erase_add (h1.resolve_left ha); have := length_erase_add hb
    refine ⟨A, D.erase (a, b) ++ B.erase (b, a), hA, by rw [length_append]; omega, by simp +contextual, fun d h => ?_⟩
    rcases (hO d h).1 with k | k | k <;> simp [k, ne1 d h]
  · have := length_erase_add (h1.resolve_left ha)
    have := length_erase_add (er D (b, a) (a, b) (h2.resolve_left hb) (by simp [ne]))
    refine ⟨A, (D.erase (a, b)).erase (b, a) ++ B, hA, by rw [length_append]; omega, by simp +contextual, fun d h => ?_⟩
    rcases (hO d h).1 with k | k | k <;> simp [k, ne1 d h]

/-- An edge joins two floating components. -/
theorem float_step {a b j k D} (ha : c a = .inl j) (hb : c b = .inl k) (ne : j ≠ k) (f1 : F (a, b)) (f2 : F (b, a))
    (f : Floating T F c D) : ∃ D', Floating T F (merge c a b) D' ∧ D'.length ≤ D.length + T.reply := by
  obtain ⟨A, hA, ca⟩ := f j
  obtain ⟨B, hB, cb⟩ := f k
  obtain ⟨C, D', hC, hl, keep, new⟩ := join_any (D := D) hA hB (a := a) (b := b) (by grind) (ca a b f1 ha (by grind))
    (cb b a f2 hb (by grind)) (fun d => F d ∧ merge c a b d.1 = .inl j ∧ merge c a b d.2 ≠ .inl j)
    (fun (u, v) => by have := ca u v; have := cb u v; simp only [merge]; grind)
  refine ⟨D', fun i => ?_, hl⟩
  by_cases h : i = j
  · exact ⟨C, hC, fun u v h1 h2 h3 => new (u, v) ⟨h1, h ▸ h2, h ▸ h3⟩⟩
  · obtain ⟨E, hE, ce⟩ := f i
    refine ⟨E, hE, fun u v x y z => ?_⟩
    have ⟨h1, h2, h3⟩ : c u = .inl i ∧ c u ≠ c b ∧ c v ≠ .inl i := by simp only [merge] at y z; grind
    exact (ce u v x h1 h3).imp_right fun m =>
      keep _ m (by intro e; cases e; exact h (Sum.inl.inj (h1.symm.trans ha))) (by intro e; cases e; exact h2 rfl)

/-- The second phase: no edge is left that touches the component of a shore. -/
theorem budget_floating (sym : ∀ a b, F (a, b) → F (b, a)) (L : List (X × X)) : ∀ c D E, (∀ d ∈ L, F d) →
    (∀ d ∈ L, ∀ s, c d.1 ≠ .inr s ∧ c d.2 ≠ .inr s) → Rooted T F c D → Floating T F c E →
    Settled T F c L (D.length + E.length + T.reply * L.length) := by
  induction L with
  | nil => exact fun c D E _ _ r f => ⟨c, D, E, r, f, by omega, fun _ _ h => h, by simp⟩
  | cons d L ih =>
    obtain ⟨a, b⟩ := d
    intro c D E hF hL r f
    simp only [forall_mem_cons] at hF hL
    rw [length_cons, Nat.mul_succ]
    by_cases h : c a = c b
    · exact (ih c D E hF.2 hL.2 r f).back (by omega) (fun _ _ h => h) (by grind)
    obtain ⟨j, ha⟩ : ∃ j, c a = .inl j := by have := hL.1; cases h : c a <;> grind
    obtain ⟨k, hb⟩ : ∃ j, c b = .inl j := by have := hL.1; cases h : c b <;> grind
    obtain ⟨E', f', hl⟩ := float_step ha hb (by grind) hF.1 (sym _ _ hF.1) f
    have same : ∀ x s, merge c a b x = .inr s ↔ c x = .inr s := by grind [merge]
    exact (ih _ D E' hF.2 (by simpa only [ne_eq, same] using hL.2)
      (by simpa only [Rooted, ne_eq, same] using r) f').back
      (by omega) (by grind [merge]) (by grind [merge])

/-- Edges that touch a shore's component go first, while the floating ones owe nothing: a gate that entered a component
by a debt would cost one too many. `S` colours the components so that the edges `L` keep the shores apart. -/
theorem budget (sym : ∀ a b, F (a, b) → F (b, a)) (S : Label X → Bool) (hS : ∀ s, S (.inr s) = s) (n : Nat) :
    ∀ (L : List (X × X)) c D, L.length = n → (∀ d ∈ L, F d) → (∀ d ∈ L, S (c d.1) = S (c d.2)) →
    Rooted T F c D → Floating T F c [] → Settled T F c L (D.length + T.reply * n) := by
  induction n using Nat.strongRecOn with | _ n ih
  intro L c D hn hF hL r f
  by_cases h : ∀ d ∈ L, ∀ s, c d.1 ≠ .inr s ∧ c d.2 ≠ .inr s
  · simpa [hn] using budget_floating sym L c D [] hF h r f
  obtain ⟨d, hd, s, a, b, e, ha⟩ : ∃ d ∈ L, ∃ s a b, (d = (a, b) ∨ d = (b, a)) ∧ c a = .inr s := by
    apply Classical.byContradiction
    exact fun k => h fun d hd s => ⟨fun x => k ⟨d, hd, s, d.1, d.2, .inl rfl, x⟩, fun x =>
      k ⟨d, hd, s, d.2, d.1, .inr rfl, x⟩⟩
  have fab : F (a, b) ∧ S (c a) = S (c b) := by
    rcases e with rfl | rfl
    · exact ⟨hF _ hd, hL _ hd⟩
    · exact ⟨sym _ _ (hF _ hd), (hL _ hd).symm⟩
  have ⟨D', r', f', hl⟩ : ∃ D', Rooted T F (merge c a b) D' ∧ Floating T F (merge c a b) [] ∧
      D'.length ≤ D.length + T.reply := by
    cases hb : c b with
    | inl k => exact root_step ha hb fab.1 (sym _ _ fab.1) r f
    | inr t =>
      have : merge c a b = c := by funext x; have := fab.2; rw [ha, hb, hS, hS] at this; grind [merge]
      rw [this]; exact ⟨D, r, f, by omega⟩
  have len := length_erase_add hd
  have same : ∀ x, S (merge c a b x) = S (c x) := fun x => by have := fab.2; unfold merge; grind
  refine (ih _ (by omega) (L.erase d) _ D' rfl (fun x h => hF x (mem_of_mem_erase h))
    (fun x h => by simpa only [same] using hL x (mem_of_mem_erase h)) r' f').back ?_ ?_ fun x hx => ?_
  · rw [← hn, ← len, Nat.mul_succ]; omega
  · intro x y h; simp [merge, h]
  · by_cases k : x = d
    · right; subst k; rcases e with rfl | rfl <;> simp [merge]
    · exact .inl ((mem_erase_of_ne k).2 hx)

theorem budgetLemma : BudgetLemma := by
  classical
  intro V T F c L sym secure hF apart
  obtain ⟨g, g0, g1, same⟩ := colouring_of_not_linked apart
  obtain ⟨c', D, E, r, f, n, k1, k2⟩ := budget (T := T) sym (fun l => !g l) (by simp [g0, g1]) _ L c [] rfl hF
    (fun d m => congrArg _ (same _ (mem_map_of_mem m)))
    ⟨secure.shores, by simpa using secure.rooted⟩ (by simpa [Floating] using secure.floating)
  refine ⟨D ++ E, c', by simpa using n, k1, k2, r.1, fun s a b x y z => ?_, fun k => ?_⟩
  · exact (r.2 s a b x.1 y z).resolve_right fun m => x.2.1 (mem_append_left _ m)
  · obtain ⟨B, hB, cover⟩ := f k
    exact ⟨B, hB, fun a b x y z => (cover a b x.1 y z).resolve_right fun m => x.2.1 (mem_append_right _ m)⟩

end Crossing
