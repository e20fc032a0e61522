import type { Keywords } from './keywords'

export const MEDIA: Keywords = {
  decisive: `
    image generation, generate image, generating image, image generator, generated image, create image,
    image create, image generate, generate ai image, ai image, text to image, image editing,
    edit image, image processing, image analysis, analyze image, image recognition, object detection,
    computer vision, background removal, remove background, upscale, video generation, generate video,
    video generate, create video, video create, video generator, ai video, text to video,
    image to video, video editing, video processing, video library, music generation, generate music,
    music generate, generate lyrics, sound effect, text to speech, speech to text, speech recognition,
    speech synthesis, voice cloning, tts, stt, transcribe, transcription, stable diffusion, midjourney,
    dall-e, dalle, sdxl, sora, veo, nano banana, comfyui, elevenlabs, ffmpeg, figma, canva, photoshop,
    blender, ableton, 3d model, graphic design, ascii art, pixel art, generate avatar, generate meme,
    meme generator, gif, giphy, unsplash, stock photo, stock image, diagram, mermaid, plantuml,
    excalidraw, flowchart, 图片, 图像, 视频, 语音, text prompt, edit video, processing image, process image,
    resize image, image resize, image compression, compress image, image conversion, image search,
    image upscaling, photo editing, generate logo, logo generator, logo design, generate audio,
    audio generation, audio processing, generate speech, voice generation, voice synthesis,
    generate song, video download, download video, video analysis, video content, synthesizer,
    royalty free, suno, kling, seedream, ideogram, cloudinary, davinci resolve, autocad, exif, ai art,
    media generation, generate art, generate picture, generate photo, generate voice,
    generate animation, generate diagram, create diagram, create music, create logo,
    image understanding, image captioning, image optimization, image upload, face swap, style transfer,
    profile picture, text to 3d, 3d scene, 3d modeling, 3d printing, icon library, video clip,
    video creation, audio file, voiceover, dubbing, freecad, revit, autodesk, penpot, lottie
  `,
  suggestive: `
    image, video, audio, music, photo, picture, speech, avatar, icon, logo, illustration, animation,
    svg, png, font, 3d, cad, artwork, sound, song, lyrics, subtitle, thumbnail, camera, midi, flux,
    imagen, whisper, podcast, wallpaper, color palette
  `,
  faint: `
    design, voice, art, creative, visual, render, rendering, vision, media, transcript, remix, jpeg,
    mp3, mp4, multimodal, drawing, meme
  `,
}
