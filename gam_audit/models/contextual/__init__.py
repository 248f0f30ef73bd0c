"""Models whose coefficients depend on the patient: y = β₀(c) + β₁(c)x₁ + … + βₚ(c)xₚ."""
