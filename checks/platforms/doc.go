// Package platforms runs the game and the engine's tests on other platforms, as far as Linux can stand in for them.
// docs/platforms.md says what runs on what.
//
// Run it with `make platforms`, which installs what it needs. Its tests have the build tag
// "platforms", so no other command runs them. None of them skips: a missing program is a failure.
package platforms
