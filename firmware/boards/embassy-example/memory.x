/* nRF52840, with no SoftDevice or bootloader. The last 32 KiB of flash hold settings and baseline. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 992K
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}
