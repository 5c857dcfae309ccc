//go:build !updated

package main

const stage = "data/old.txt"
