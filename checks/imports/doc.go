// Package imports holds the test that the module's imports point one way.
package imports
