package vet

import "golang.org/x/tools/go/ssa"

// The compiler's budgets are 80 for a function and 800 for a closure, and it charges 57 for a
// call that stays one. It counts syntax and these count instructions, so they leave a margin.
const (
	functionBudget = 130
	closureBudget  = 1000
	callCost       = 45
	neverInlined   = 1 << 20
)

// inlineCosts remembers the estimated cost of inlining each function.
type inlineCosts map[*ssa.Function]int

// mayInline errs towards true.
func (costs inlineCosts) mayInline(fn *ssa.Function) bool {
	if fn.Parent() != nil {
		return costs.of(fn) <= closureBudget
	}
	return costs.of(fn) <= functionBudget
}

func (costs inlineCosts) of(fn *ssa.Function) int {
	if cost, ok := costs[fn]; ok {
		return cost
	}
	// A recursive call finds this.
	costs[fn] = neverInlined
	if isUnread(fn) || isMarkedNoInline(fn) {
		return neverInlined
	}
	cost := 0
	for instruction := range instructions(fn) {
		cost++
		switch i := instruction.(type) {
		case *ssa.Defer, *ssa.Go:
			return neverInlined
		case *ssa.Call:
			if callee := i.Call.StaticCallee(); callee != nil && !isUnread(callee) {
				if costs.mayInline(callee) {
					cost += costs.of(callee)
				} else {
					cost += callCost
				}
			}
		}
	}
	costs[fn] = cost
	return cost
}
