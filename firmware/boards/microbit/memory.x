/* nRF51822. The last 76 KiB of flash hold settings, baseline and models. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 180K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}
