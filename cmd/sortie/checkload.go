package main

import (
	"fmt"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/locale"
)

// subject is a file to check, and the scope to load it in.
type subject struct {
	manager *assets.Manager
	scope   *assets.Scope
	file    vfs.Info
}

func load[T any](s subject) (*T, error) {
	id, err := assets.Load[T](s.scope, s.file.Path)
	v, _ := assets.Get(s.manager, id)
	return v, err
}

func checkAs[T any](s subject) (facts, error) {
	_, err := load[T](s)
	return facts{}, err
}

// checkWith is checkAs for a type whose loader a part of the engine registers.
func checkWith[T any](register func(*assets.Manager)) func(subject) (facts, error) {
	return func(s subject) (facts, error) {
		register(s.manager)
		return checkAs[T](s)
	}
}

// checkLanguage warns of what a translation lacks, or has in another form than its source language.
func checkLanguage(s subject) (facts, error) {
	problems, err := locale.Check(s.manager, s.file.Path)
	var found facts
	for _, problem := range problems {
		found.Warnings = append(found.Warnings, problem.Error())
	}
	return found, err
}

func checkImage(s subject) (facts, error) {
	texture, err := load[assets.Texture](s)
	if err != nil {
		return facts{}, err
	}
	return facts{Width: texture.Width, Height: texture.Height}, nil
}

func checkSound(s subject) (facts, error) {
	data, err := s.manager.Files().ReadFile(s.file.Path)
	if err != nil {
		return facts{}, err
	}
	info, err := assets.InspectAudio(data)
	if err != nil {
		return facts{}, fmt.Errorf("%s: %w", s.file.Path, err)
	}
	return facts{Rate: info.Rate, Channels: info.Channels, Frames: &info.Frames, Peak: &info.Peak}, nil
}

// checkShader only warns of a Kage shader's GLSL, which one backend alone needs.
func checkShader(s subject) (facts, error) {
	shader, err := load[assets.Shader](s)
	if err != nil || shader.FragmentErr == nil {
		return facts{}, err
	}
	return facts{Warnings: []string{"the GLFW backend cannot run it: " + shader.FragmentErr.Error()}}, nil
}

func checkSheet(s subject) (facts, error) {
	sheet, err := load[assets.Sheet](s)
	if err != nil {
		return facts{}, err
	}
	return facts{Frames: new(int64(len(sheet.Frames)))}, nil
}
