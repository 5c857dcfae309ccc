package ship

import (
	"bytes"
	"errors"
	"image"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

// withWindowsResources returns a program with its icon, version and manifest. Those that it has from a .syso file of its own stay.
func withWindowsResources(program []byte, id identity) ([]byte, error) {
	resources, err := winres.LoadFromEXE(bytes.NewReader(program))
	if errors.Is(err, winres.ErrNoResources) {
		resources = &winres.ResourceSet{}
	} else if err != nil {
		return nil, err
	}
	if !hasResource(resources, winres.RT_GROUP_ICON) {
		if err := setWindowsIcon(resources, id.icon); err != nil {
			return nil, err
		}
	}
	if !hasResource(resources, winres.RT_VERSION) {
		if err := setWindowsVersion(resources, id); err != nil {
			return nil, err
		}
	}
	if !hasResource(resources, winres.RT_MANIFEST) {
		resources.SetManifest(winres.AppManifest{
			Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2, LongPathAware: true, UseCommonControlsV6: true,
		})
	}
	var out bytes.Buffer
	err = resources.WriteToEXE(&out, bytes.NewReader(program))
	return out.Bytes(), err
}

func hasResource(resources *winres.ResourceSet, kind winres.ID) bool {
	found := false
	resources.WalkType(kind, func(winres.Identifier, uint16, []byte) bool {
		found = true
		return false
	})
	return found
}

func setWindowsIcon(resources *winres.ResourceSet, picture icon) error {
	var sizes []image.Image
	for _, side := range []int{256, 64, 48, 32, 24, 16} {
		sizes = append(sizes, picture.resized(side))
	}
	group, err := winres.NewIconFromImages(sizes)
	if err != nil {
		return err
	}
	return resources.SetIcon(winres.ID(1), group)
}

func setWindowsVersion(resources *winres.ResourceSet, id identity) error {
	var info version.Info
	err := errors.Join(
		info.Set(version.LangDefault, version.ProductName, id.title),
		// The task manager and the firewall show the description as the program's name.
		info.Set(version.LangDefault, version.FileDescription, id.title),
		info.Set(version.LangDefault, version.OriginalFilename, id.name+".exe"),
	)
	info.SetFileVersion(id.version)
	info.SetProductVersion(id.version)
	resources.SetVersionInfo(info)
	return err
}
