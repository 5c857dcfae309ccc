// Package imagefile decodes PNG, JPEG, GIF, BMP, WebP, TGA, QOI and TIFF files, and those of Aseprite,
// Photoshop, Krita and OpenRaster, to the pixels that an image viewer shows: upright, 8 bits a channel,
// with straight alpha. Colour profiles and gamma are ignored. Layers are flattened, and an animation gives its first frame.
//
//   - Recognise a file: [Match].
//   - Get its pixels: [Decode].
//   - Draw it in a game: the runtime's LoadSprite or LoadTexture, which call these.
package imagefile
