//! Small MIDI files, at 96 ticks to a quarter note of half a second.

/// Each event has the ticks since the last.
pub fn midi(tracks: &[&[(u8, &[u8])]]) -> Vec<u8> {
    let mut file = [&b"MThd\0\0\0\x06\0\x01\0"[..], &[tracks.len() as u8, 0, 96]].concat();
    for track in tracks {
        let events = track
            .iter()
            .flat_map(|(ticks, bytes)| [&[*ticks], *bytes].concat());
        let events = Vec::from_iter(events.chain([0, 0xFF, 0x2F, 0]));
        file.extend([b"MTrk", &(events.len() as u32).to_be_bytes(), &events[..]].concat());
    }
    file
}
