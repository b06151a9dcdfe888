// Constants that the parts of the stub share.

// `WayIn`.
.set RAW, 0
.set XMS, 1
.set VCPI, 2
.set DPMI, 3

// The built-in host's selectors. All but FLAT and the program's are based at the stub.
.set CODE0, 0x08
.set DATA0, 0x10
.set REAL_DATA, 0x18
.set CODE3, 0x20 | 3
.set DATA3, 0x28 | 3
.set TSS, 0x30
.set FLAT, 0x38
.set PROGRAM_CODE, 0x40 | 3
.set PROGRAM_DATA, 0x48 | 3
.set VCPI_CODE, 0x50
.set GDT_SIZE, 0x68

// Ring 3 may use ports, CLI and STI.
.set FLAGS_RING_3, 0x3002
.set INTERRUPT_FLAG, 0x200

// One stack serves real mode, ring 0 and the first steps of handlers. Each nested switch leaves room
// for the code that it interrupted.
.set STACK_SIZE, 0x3000
.set REAL_MODE_ROOM, 0x600
.set RING_3_ROOM, 0x100

.set PAGE, 0x1000
// The linear address of the program's offset 0, just past the first page table's reach.
.set PROGRAM_BASE, 0x400000
// Offsets below this fault, which catches null pointers and the stack running out.
.set GUARD_SIZE, 0x10000

// The built-in host's own software interrupts.
.set INT_RESUME, 0x2D
.set INT_REFLECT, 0x2E
