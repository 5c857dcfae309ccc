package rules

// Arms are the power-ups that a player has collected. They last from stage to stage.
type Arms struct{}
