import Proofs.Response
import Proofs.Budget
import Proofs.Distance
/-! The bracket strategy wins: the distance lemma stops a crossing, and the budget lemma restores security. -/
namespace Crossing
open List Side
variable {V X : Type} {T : Family X}

theorem Family.Secure.mono {F F' : X × X → Prop} {c} (h : T.Secure F c) (sub : ∀ d, F' d → F d) : T.Secure F' c :=
  ⟨h.shores, fun s a b f => h.rooted s a b (sub _ f),
    fun k => let ⟨B, hB, cover⟩ := h.floating k; ⟨B, hB, fun a b f => cover a b (sub _ f)⟩⟩

theorem Family.Chain.mono {F F' : X × X → Prop} {n d} (h : T.Chain F n d) (sub : ∀ d, F d → F' d) : T.Chain F' n d := by
  induction h with
  | gate f g a b => exact .gate (sub _ f) g a b
  | bracket _ hB entry exit ne f u v ih => exact ih.bracket hB entry exit ne (sub _ f) u v

/-- The darts that lie on the given edges of a board. -/
def Darts (lay : V × V → X × X) (edges : V × V → Prop) (d : X × X) : Prop :=
  ∃ e, edges e ∧ (lay e = d ∨ lay e = (d.2, d.1))

/-- The board's edges are laid one to one on the attacker's graph. The defender opens with `K`, which secures the
components `c`. It remains to `finish` by showing that the attacker cannot win without crossing. -/
theorem brackets_hold [DecidableEq V] {G : Board V} {w : Side} {a : Nat} (hn : G.edges.Nodup)
    (lay : V × V → X × X) (back : X × X → V × V)
    (inverse : ∀ e ∈ G.edges, back (lay e) = e ∧ back ((lay e).2, (lay e).1) = e)
    (far : ∀ n u v, n ≤ a → T.Chain (Darts lay (· ∈ G.edges)) n (u, v) → ¬T.gate true (v, u))
    (K : List (V × V)) (c : X → Label X) (start : T.Secure (Darts lay fun e => e ∈ G.edges ∧ e ∉ K) c)
    (finish : ∀ made lost (σ : X → Bool), (∀ s x, T.shore s x → σ x = s) → (∀ x y, c x = c y → σ x = σ y) →
      (∀ e ∈ lost, σ (lay e).1 = σ (lay e).2) → Tracks G w [] made lost → (G.Joins made ↔ w = maker)) :
    Holds G w a T.reply K.length := by
  intro R k fits enough
  refine defends_of_invariant hn (fun free lost => (∀ e ∈ free, e ∈ G.edges) ∧ ∃ c' : X → Label X,
    T.Secure (Darts lay (· ∈ free)) c' ∧ (∀ x y, c x = c y → c' x = c' y) ∧ ∀ e ∈ lost, c' (lay e).1 = c' (lay e).2)
    ⟨K, fits, fun rest h => ⟨fun e m => (h e m).1, c, start.mono fun _ ⟨e, m, l⟩ => ⟨e, h e m, l⟩, fun _ _ h => h,
      nofun⟩⟩
    ?_ ?_
  · intro free lost taken ⟨edges, c₁, secure, coarser, joined⟩ h one most
    have sym : ∀ a b, Darts lay (· ∈ free) (a, b) → Darts lay (· ∈ free) (b, a) := fun a b ⟨e, k, l⟩ => ⟨e, k, l.symm⟩
    have hF : ∀ d ∈ taken.map lay, Darts lay (· ∈ free) d := forall_mem_map.2 fun e k => ⟨e, h e k, .inl rfl⟩
    obtain ⟨walls, c₂, few, k1, k2, secure⟩ := budgetLemma _ T _ c₁ _ sym secure hF fun crosses =>
      let ⟨n, u, v, short, chain, gate⟩ := distanceLemma _ T _ c₁ _ sym secure hF crosses
      far n u v (by rw [length_map] at short; omega) (chain.mono fun _ ⟨e, m, l⟩ => ⟨e, edges e m, l⟩) gate
    refine ⟨walls.map back, Nat.le_trans (by simpa using few) (enough _ one most), fun rest hr => ?_⟩
    refine ⟨fun e m => edges e (hr e m).1, c₂, secure.mono fun d ⟨e, m, l⟩ => ⟨⟨e, (hr e m).1, l⟩, ?_⟩,
      fun x y h => k1 _ _ (coarser x y h),
      fun e m => (mem_append.1 m).elim (fun m => k2 _ (mem_map_of_mem m)) fun m => k1 _ _ (joined e m)⟩
    have undo := inverse e (edges e (hr e m).1)
    have gone : ∀ x, back x = e → x ∉ walls := fun x b wall => (hr e m).2 (mem_map.2 ⟨x, wall, b⟩)
    rcases l with l | l <;> rw [l] at undo
    · exact ⟨gone _ undo.1, gone _ undo.2⟩
    · exact ⟨gone _ undo.2, gone _ undo.1⟩
  · intro made lost ⟨_, c₁, secure, coarser, joined⟩
    exact finish made lost (fun x => (c₁ x).elim (fun _ => false) id) (fun s x h => by simp [secure.shores s x h])
      (fun x y h => by simp only [coarser x y h]) fun e m => by simp only [joined e m]

end Crossing
