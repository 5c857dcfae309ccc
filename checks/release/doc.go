// Package release has no code. Its test checks that programs written for the release still compile.
//
// testdata/programs.txtar holds the Go files of the release's examples and of its starter game, as
// they were at commit ee6344d. Never edit it: if the test fails, mend the engine.
package release
