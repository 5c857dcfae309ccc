// Package layout has no code. Its test holds the project's imports to one direction.
package layout
