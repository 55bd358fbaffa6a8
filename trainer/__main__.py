"""`python -m trainer`, and the entry point of the desktop bundle."""

if __name__ == "__main__":
    from multiprocessing import freeze_support

    freeze_support()

    from trainer.cli.main import main

    main()
