// Package runtimetest is the conformance suite that every backend must pass.
//
//   - Test a backend: [Test], with a [Backend].
//   - Add cases of its own: [Case], [Trial].
//   - Compare pictures: [Difference], [Pattern].
package runtimetest
