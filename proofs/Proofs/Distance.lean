import Proofs.Paths
/-! The distance lemma, on any graph.

Colour the first shore's component `false` and all others `true`. While one of the attacker's edges has both colours,
recolour the component at its far end. After k such steps, every free dart from `false` to `true` ends a chain of at
most k + 1 darts. So the far shore keeps its colour unless a short chain reaches it. -/
namespace Crossing
open List
variable {X : Type} {T : Family X} {F : X × X → Prop} {c : X → Label X}

theorem recolour (sym : ∀ a b, F (a, b) → F (b, a)) (secure : T.Secure F c) {r : Nat}
    (far : ∀ n a b, n ≤ r → T.Chain F n (a, b) → ¬T.gate true (b, a)) (n : Nat) :
    ∀ (L : List (X × X)) (S : Label X → Bool) (k : Nat), L.length = n → (∀ d ∈ L, F d) → k + n ≤ r →
    (∀ s, S (.inr s) = s) →
    (∀ a b, F (a, b) → S (c a) = false → S (c b) = true → ∃ i, i ≤ k + 1 ∧ T.Chain F i (a, b)) →
    ∃ S' : Label X → Bool, S' (.inr true) = true ∧ (∀ l, S l = false → S' l = false) ∧
      ∀ d ∈ L, S' (c d.1) = S' (c d.2) := by
  classical
  induction n using Nat.strongRecOn with | _ n ih
  intro L S k hn hF hk hS bound
  by_cases h : ∀ d ∈ L, S (c d.1) = S (c d.2)
  · exact ⟨S, hS _, fun _ h => h, h⟩
  obtain ⟨d, hd, a, b, e, ha, hb⟩ :
      ∃ d ∈ L, ∃ a b, (d = (a, b) ∨ d = (b, a)) ∧ S (c a) = false ∧ S (c b) = true := by
    simp only [Classical.not_forall] at h
    obtain ⟨d, hd, h⟩ := h
    cases h1 : S (c d.1)
    · exact ⟨d, hd, d.1, d.2, .inl rfl, h1, by simpa [h1] using h⟩
    · exact ⟨d, hd, d.2, d.1, .inr rfl, by simpa [h1] using h, h1⟩
  have fab : F (a, b) := by rcases e with rfl | rfl; exact hF _ hd; exact sym _ _ (hF _ hd)
  have len := length_erase_add hd
  obtain ⟨i, short, chain⟩ := bound a b fab ha hb
  have ne : c a ≠ c b := fun h => by simp [h, hb] at ha
  cases hc : c b with
  | inr s =>
    obtain rfl : s = true := by rwa [hc, hS] at hb
    exact (far i a b (by omega) chain (secure.rooted true b a (sym _ _ fab) hc (hc ▸ ne))).elim
  | inl j =>
    obtain ⟨B, hB, cover⟩ := secure.floating j
    obtain ⟨S', s1, s2, s3⟩ := ih _ (by omega) (L.erase d) (fun l => S l && decide (l ≠ .inl j)) (k + 1) rfl
      (fun x h => hF x (mem_of_mem_erase h)) (by omega) (by simp [hS]) fun u v f h1 h2 => by
        simp only [Bool.and_eq_true, decide_eq_true_eq] at h2
        by_cases hu : c u = .inl j
        · exact ⟨i + 1, by omega, chain.bracket hB (cover b a (sym _ _ fab) hc (hc ▸ ne)) (cover u v f hu h2.2)
            (by intro h; cases h; simp [ha] at h2) f (fun s h => by simp [secure.shores s u h] at hu)
            fun h => by simp [secure.shores _ v h, hS] at h2⟩
        · obtain ⟨i, short, chain⟩ := bound u v f (by simpa [hu] using h1) h2.1
          exact ⟨i, by omega, chain⟩
    refine ⟨S', s1, fun l h => s2 l (by simp [h]), fun x hx => ?_⟩
    by_cases k : x = d
    · have x1 := s2 (c a) (by simp [ha]); have x2 := s2 (c b) (by simp [hc])
      subst k; rcases e with rfl | rfl <;> simp only [x1, x2]
    · exact s3 x ((mem_erase_of_ne k).2 hx)

theorem distanceLemma : DistanceLemma := by
  classical
  intro V T F c L sym secure hF crosses
  refine Classical.byContradiction fun no => ?_
  obtain ⟨S, right, left, same⟩ := recolour sym secure (r := L.length) (fun n a b l h g => no ⟨n, a, b, l, h, g⟩) _ L
    (fun l => decide (l ≠ .inr false)) 0 rfl hF (by omega) (by simp) fun a b f ha hb => by
      simp only [ne_eq, decide_eq_false_iff_not, Decidable.not_not, decide_eq_true_eq] at ha hb
      exact ⟨1, Nat.le_refl _, .gate f (secure.rooted false a b f ha hb)
        (fun h => by simp [secure.shores _ a h] at ha) fun h => hb (secure.shores _ b h)⟩
  have := Linked.colour crosses S (forall_mem_map.2 same)
  rw [right, left _ (by simp)] at this; cases this

end Crossing
