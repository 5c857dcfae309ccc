package main

import (
	"slices"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/assets/vfs"
)

// propertyFiles lists the files that the properties of a map, its layers, objects and tiles name.
func propertyFiles(m *tiled.Map) []string {
	var names []string
	var add func(tiled.Properties)
	add = func(properties tiled.Properties) {
		for name, p := range properties {
			// JSON gives a class's members no types, so a string may be a file too.
			if p.Type == "file" || p.Type == "string" {
				names = append(names, properties.File(name))
			}
			add(p.Members)
			for _, item := range p.Items {
				add(tiled.Properties{name: item})
			}
		}
	}
	add(m.Properties)
	for _, l := range m.Layers {
		add(l.Properties)
	}
	for _, o := range m.Objects() {
		add(o.Properties)
	}
	for _, set := range m.Tilesets {
		add(set.Properties)
	}
	for _, tile := range m.Tiles() {
		add(tile.Properties)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// diskNames returns the paths on the disk of those names that are files.
func diskNames(files *vfs.Stack, names []string) []string {
	var paths []string
	for _, name := range names {
		if info, err := files.Locate(name); err == nil && !info.IsDir() {
			paths = append(paths, info.DiskName())
		}
	}
	return paths
}
