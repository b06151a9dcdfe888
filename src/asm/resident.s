// The real-mode handlers for Ctrl+C, Ctrl+Break and disk errors. They only leave a note for Rust,
// since exiting from here would skip the cleanup.

.set PRESSES, 4
.set DISK_ERROR, 5
.set READING, 6

place on_break
    cmpb $0, %cs:__dos_resident + READING
    je count_press
    ljmpw *%cs:__dos_earlier_break // DOS turns it into Ctrl+C, and so stops waiting

place on_ctrl_c
    cmpb $0, %cs:__dos_resident + READING
    je count_press
    mov $0x19, %ah                  // DOS starts the call again: make it one that does not wait
count_press:
    incb %cs:__dos_resident + PRESSES
    iretw

place on_disk_error
    mov %di, %ax
    add $19, %al                    // as DOS numbers its extended errors
    mov %al, %cs:__dos_resident + DISK_ERROR
    mov $3, %al                     // fail the call
    iretw

// Called as an interrupt handler, last thing before exit.
.global __dos_unhook
place __dos_unhook
unhook:
    lds %cs:__dos_earlier_break, %dx
    mov $0x251B, %ax
    int $0x21
    iretw
