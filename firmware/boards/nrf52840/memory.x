/* nRF52840, with no SoftDevice or bootloader. The last 96 KiB of flash hold settings, baseline and models. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 928K
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}
