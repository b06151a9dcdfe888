//! Stands between a tune and a MIDI port, to scale its volumes and to silence it.

use super::*;
use heapless::Deque;

const EXCLUSIVE: u8 = 0xF0;
const END_OF_EXCLUSIVE: u8 = 0xF7;
const GENERAL_MIDI_ON: [u8; 6] = [EXCLUSIVE, 0x7E, 0x7F, 0x09, 0x01, END_OF_EXCLUSIVE];

#[derive(Default)]
pub struct Line {
    /// What is left of the messages that have been begun.
    bytes: Deque<u8, 16>,
    is_in_exclusive: bool,
    /// What the channels' volumes are scaled by. With `None`, every note is let go.
    scale: Option<u8>,
    muted: u16,
    /// Each channel's volume as the tune wants it, and as the synthesiser has it.
    volumes: [(u8, u8); CHANNELS],
    /// A bit for each channel whose two may differ.
    stale: u16,
    /// A bit for each that has had a note since it was last silenced.
    sounding: u16,
}

impl Line {
    /// Has the synthesiser start afresh. The line must be idle.
    pub fn reset(&mut self) {
        self.push(&GENERAL_MIDI_ON);
        (self.volumes, self.stale) = ([(USUAL_VOLUME, USUAL_VOLUME); _], u16::MAX);
    }

    /// From 0 to 255, with a bit for each channel that is muted.
    pub fn set_volume(&mut self, volume: Option<u8>, muted: u16) {
        // A synthesiser squares its volumes.
        self.scale = volume.map(|it| (u16::from(it) * 255).isqrt() as u8);
        (self.muted, self.stale) = (muted, u16::MAX);
    }

    /// Whether it has anything left to send or to silence.
    pub fn has_notes(&self) -> bool {
        self.sounding != 0 || self.is_in_exclusive || !self.bytes.is_empty()
    }

    /// Takes a step of the tune. The line must be idle.
    pub fn send(&mut self, step: Step) {
        let channel = usize::from(step[0] & 15);
        match (step[0], step[0] & 0xF0) {
            (ONE_BYTE | TWO_BYTES, _) => {
                for &byte in &step[1..=usize::from(step[0] - ONE_BYTE) + 1] {
                    // The rest of one that was cut off would be taken for other messages.
                    if self.is_in_exclusive || byte == EXCLUSIVE {
                        self.is_in_exclusive = byte != END_OF_EXCLUSIVE;
                        self.push(&[byte]);
                    }
                }
                // It may have been a reset.
                if !self.is_in_exclusive && (self.scale != Some(u8::MAX) || self.muted != 0) {
                    self.volumes.iter_mut().for_each(|it| it.1 = u8::MAX);
                    self.stale = u16::MAX;
                }
            }
            (_, CONTROL) if step[1] == VOLUME => {
                self.volumes[channel] = (step[2], u8::MAX);
                self.stale |= 1 << channel;
            }
            (_, PROGRAM | PRESSURE) => self.push(&step[..2]),
            (_, kind) => {
                self.sounding |= u16::from(kind == NOTE_ON) << channel;
                self.push(&step);
            }
        }
    }

    /// The next byte for the port, unless it is idle.
    pub fn take(&mut self) -> Option<u8> {
        while self.bytes.is_empty() {
            match self.scale {
                None if self.is_in_exclusive => self.send([ONE_BYTE, END_OF_EXCLUSIVE, 0]),
                None if self.sounding != 0 => {
                    let status = CONTROL | self.sounding.trailing_zeros() as u8;
                    self.sounding &= self.sounding - 1;
                    for control in [PEDAL, NOTES_OFF, SOUND_OFF] {
                        self.push(&[status, control, 0]);
                    }
                }
                Some(scale) if self.stale != 0 && !self.is_in_exclusive => {
                    let channel = self.stale.trailing_zeros() as usize % CHANNELS;
                    self.stale &= self.stale - 1;
                    let (wanted, sent) = &mut self.volumes[channel];
                    let scale = u16::from(scale) * (!self.muted >> channel & 1);
                    let volume = (u16::from(*wanted & 127) * scale).div_ceil(255) as u8;
                    if core::mem::replace(sent, volume) != volume {
                        self.push(&[CONTROL | channel as u8, VOLUME, volume]);
                    }
                }
                _ => break,
            }
        }
        self.bytes.pop_front()
    }

    fn push(&mut self, bytes: &[u8]) {
        // It is idle before each message, and has room for the longest.
        bytes
            .iter()
            .for_each(|&byte| _ = self.bytes.push_back(byte));
    }
}
