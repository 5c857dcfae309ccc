//go:build updated

package main

const stage = "data/new.txt"
