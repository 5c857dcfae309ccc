package collide

// Tests returns how many pairs of bounds the last call of Detect compared.
func (d *Detector) Tests() int { return d.space.tests }
