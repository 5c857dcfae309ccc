package astc

// An effort sets how far the search for a block goes.
type effort struct {
	plans         int     // tried for each layout
	insets        int     // tried for each plan
	rounds        int     // of refining weights and endpoints in turn
	estimateSlack float32 // how many times the best error so far an estimate may be
	// enough is the squared error of a texel that ends the search.
	enough float32
	// stray is the share of the error that must lie off the block's one line
	// before more lines are tried.
	stray           float32
	subsets         int // at most
	groupings       grouping
	patternsMatched int // for each grouping
	patternsTried   int
}

// A style is a kind of block. In a photograph one line nearly always does;
// drawn art, known by transparency or runs of one colour, gains most from
// several, and shows small errors more.
type style uint8

const (
	photograph style = iota
	drawing
	styles
)

var thorough = effort{
	plans: 8, insets: 8, rounds: 3, estimateSlack: 1.5, enough: 0.05,
	subsets: 3, groupings: byLength | bySide | byCorners, patternsMatched: 12, patternsTried: 3,
}

var efforts = [...][styles]effort{
	Fast: {
		photograph: {
			plans: 1, insets: 1, estimateSlack: 0.8, enough: 24, stray: 0.8,
			subsets: 2, groupings: byLength, patternsMatched: 1, patternsTried: 1,
		},
		drawing: {
			plans: 1, insets: 1, estimateSlack: 0.8, enough: 8, stray: 0.3,
			subsets: 2, groupings: byCorners, patternsMatched: 2, patternsTried: 1,
		},
	},
	Default: {
		photograph: {
			plans: 1, insets: 2, rounds: 1, estimateSlack: 0.9, enough: 12, stray: 0.6,
			subsets: 2, groupings: bySide, patternsMatched: 2, patternsTried: 1,
		},
		drawing: {
			plans: 1, insets: 1, rounds: 1, estimateSlack: 0.95, enough: 2,
			subsets: 3, groupings: byLength | byCorners, patternsMatched: 3, patternsTried: 1,
		},
	},
	Best: {thorough, thorough},
}
