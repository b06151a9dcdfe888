//! Builds the files that the tests decode.

/// A PCX file of `rows`, which hold `stride` bytes for each plane. Runs cross rows.
pub fn pcx(size: (u16, u16), bits: u8, planes: u8, stride: u16, rows: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[..4].copy_from_slice(&[0x0A, 5, 1, bits]);
    file[8..10].copy_from_slice(&(size.0 - 1).to_le_bytes());
    file[10..12].copy_from_slice(&(size.1 - 1).to_le_bytes());
    file[65] = planes;
    file[66..68].copy_from_slice(&stride.to_le_bytes());
    for run in rows.chunk_by(u8::eq).flat_map(|run| run.chunks(63)) {
        if run.len() > 1 || run[0] >= 0xC0 {
            file.push(0xC0 + run.len() as u8);
        }
        file.push(run[0]);
    }
    if (bits, planes) == (8, 1) {
        file.push(0x0C);
        file.extend((0..=255).flat_map(|index| [index, 12, !index]));
    }
    file
}

/// A VOC file of the given block types and bodies.
pub fn voc(blocks: &[(u8, &[u8])]) -> Vec<u8> {
    let mut file = b"Creative Voice File\x1A\x1A\x00\x14\x01\x1F\x11".to_vec();
    for (kind, body) in blocks {
        file.push(*kind);
        file.extend(&body.len().to_le_bytes()[..3]);
        file.extend(*body);
    }
    file.push(0);
    file
}

/// A BMP file with `extra`, the masks or the palette, after the first 40 bytes of its header.
pub fn bmp(
    header: u32,
    size: (u32, u32),
    bits: u32,
    compression: u32,
    extra: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let pixels_at = 54 + extra.len() as u32;
    let fields = [
        0,
        0,
        pixels_at,
        header,
        size.0,
        size.1,
        bits << 16 | 1,
        compression,
        0,
        0,
        0,
        0,
        0,
    ];
    [
        b"BM",
        fields.map(u32::to_le_bytes).as_flattened(),
        extra,
        data,
    ]
    .concat()
}
